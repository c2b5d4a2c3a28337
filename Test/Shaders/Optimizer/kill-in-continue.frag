#version 450
// A continue construct can't hold a kill, so this one call stays.
// run: -V -O
// check: OpFunctionCall %float %advance
// check: OpKill
layout(location = 0) in float limit;
layout(location = 0) out float result;

float advance(float value) {
    if (value > 100)
        discard;
    return value * 2;
}

void main() {
    float value = 1;
    for (; value < limit; value = advance(value)) {}
    result = value;
}
