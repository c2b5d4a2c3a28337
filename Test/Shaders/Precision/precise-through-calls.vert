// run: -V
// check: OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFMul
// check-not: OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpF(Div|Sub)
#version 450
layout(location = 0) in vec4 inputs;
layout(location = 0) out float loose;
precise gl_Position;
struct Pair { float exact; float rough; };
Pair make(float a, float b) { return Pair(a * a, b / a); }
void main() {
    Pair pair = make(inputs.x, inputs.y - inputs.z);
    gl_Position = vec4(pair.exact);
    loose = pair.rough;
}
