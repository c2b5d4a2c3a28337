#version 450
layout(location = 0) out vec2 uv;
layout(location = 1) out float fog;
layout(location = 2) out Extra { flat int id; vec3 tangent; } extra;
void main() {
    uv = vec2(fog = 1.0);
    extra.id = gl_VertexIndex;
}
