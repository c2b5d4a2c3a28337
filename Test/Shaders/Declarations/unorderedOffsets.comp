#version 450
// run: -V
layout(binding = 0) buffer Data {
    layout(offset = 16) vec3 late;
    layout(offset = 0) vec4 early;
    layout(offset = 20) int within;  // error: MemberOverlaps
};
void main() {}
