#version 450
// run: -V library.frag
// check: DepthLess
// check: OpFunctionCall %v4float %shade_
// check-not: %Material_0
layout(binding = 0) uniform Material { vec4 tint; };
layout(location = 0) out vec4 color;
vec4 shade();
void main() { color = shade() * tint; }
