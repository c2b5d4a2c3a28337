#version 450
layout(location = 0) out vec2 uv;
layout(location = 1) out float fog;
void main() { uv = vec2(fog = 1.0); }
