// run: -V --reflect -
// golden
#version 450
layout(location = 0) in Surface { vec2 uv; flat int materials[2]; } surface;
layout(location = 4, component = 1) in float weights[2];
layout(location = 0, index = 1) out vec4 blend;
layout(input_attachment_index = 1, binding = 0) uniform isubpassInputMS previous;

void main() { blend = gl_FragCoord + surface.uv.x; }
