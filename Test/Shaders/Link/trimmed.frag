#version 450
// run: -V -l --lto trimmedProducer.vert
// check: OpDecorate %uv Location 0
// check: %fog = OpVariable %_ptr_Private_float Private
// check-not: Location 1
layout(location = 0) in vec2 uv;
layout(location = 1) in float fog;
layout(location = 0) out vec2 color;
void main() { color = uv; }
