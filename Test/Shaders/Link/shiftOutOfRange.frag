#version 450
// run: -V --shift-sampler-binding 2147483647
layout(binding = 1) uniform sampler linear;  // error: BindingOutOfRange
void main() {}
