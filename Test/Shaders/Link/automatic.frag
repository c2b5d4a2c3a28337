#version 450
// run: -V --auto-map-bindings --auto-map-locations --shift-sampler-binding 10
// check: OpDecorate %color Location 0
// check: OpDecorate %free Binding 1
// check: OpDecorate %linear Binding 10
// check: OpDecorate %after Location 3
// check: OpDecorate %taken Binding 0
// check: OpDecorate %basis Location 1
uniform texture2D free;
layout(binding = 0) uniform sampler2D taken;
uniform sampler linear;
layout(location = 0) in float first;
in mat2 basis;
in vec2 after;
out vec4 color;
void main() { color = texture(sampler2D(free, linear), after) + texture(taken, basis[0]) * first; }
