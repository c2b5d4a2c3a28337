#version 450
// run: -V -l --lto -H trimmedProducer.vert
layout(location = 0) in vec2 uv;
layout(location = 1) in float fog;
layout(location = 2) in Extra { flat int id; vec3 tangent; };
layout(location = 0) out vec2 color;
void main() { color = uv; }
