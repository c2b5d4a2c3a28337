#version 450
// run: -C -l --validate-io producer.vert
layout(location = 0) in vec3 uv;  // error: DeclarationsDiffer
layout(location = 1) in vec3 renamed;
layout(location = 2) in float fog;
layout(location = 3) in float neverRead;
layout(location = 0) out vec3 color;
void main() { color = uv + renamed * fog; }  // error: InputNotWritten
