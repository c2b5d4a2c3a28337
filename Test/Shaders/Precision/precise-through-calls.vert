// A precise result reaches the caller's argument; a precise caller does not reach into its callee.
// run: -V
// check: (?=[\s\S]*OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFAdd)
// check: (?=[\s\S]*OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFMul)
// check-not: OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpF(Div|Sub|Negate)
#version 450
layout(location = 0) in vec4 inputs;
layout(location = 0) out float loose;
precise gl_Position;
struct Pair { precise float exact; float rough; };
Pair make(float a, float b) { return Pair(a * a, b / a); }
float flipped(float a) { return -a; }
void main() {
    Pair pair = make(inputs.x + 1.0, inputs.y);
    gl_Position = vec4(flipped(pair.exact));
    loose = pair.rough - 1.0;
}
