#version 450
// Both callees bring an unreachable block into a continue construct.
// run: -V -O
// check-not: OpFunctionCall
layout(location = 0) in float limit;
layout(location = 0) out float result;

bool goesOn(float value) {
    if (value > limit)
        return false;
    else
        return sin(value) > 0;
}

void hang() {
    for (;;)
        result += 1;
}

void main() {
    float value = 1;
    do
        value *= 2;
    while (goesOn(value));
    for (int i = 0; value > 9; hang())
        result += ++i;
}
