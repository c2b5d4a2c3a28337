#version 450
// run: -V -O -gV
// check: DebugInlinedAt
// check: DebugScope %\w+ %\w+
// check: DebugValue
// check-not: OpFunctionCall
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

struct Range { float low, high; };
float gain = 2;

float remap(float value, Range range) {
    if (value < range.low)
        return 0;
    return value * range.high * gain;
}

void main() {
    Range range;
    range.low = uv.x;
    range.high = 3;
    color = vec4(remap(uv.y, range), remap(uv.x, range), 0, 1);
}
