// run: -V
// check: OpDecorate %\d+ NoContraction
// check: OpDecorate %\d+ NoContraction
// check: OpDot
// check: OpFMod
#version 450
layout(location = 0) in vec4 position;
layout(location = 0) precise out vec2 result;
void main() { result = vec2(dot(position, position), mod(position.x, position.y)); }
