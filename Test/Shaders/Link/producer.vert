#version 450
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 normal;
void main() { uv = vec2(0); normal = vec3(0); }
