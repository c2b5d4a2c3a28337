#version 450
// run: -i -l
// golden
layout(vertices = 3) out;
struct Light { mat3 basis; vec2 range[2]; };
layout(std140, row_major, binding = 1) uniform Scene { Light light; float levels[]; };
layout(binding = 2, r32ui) coherent uniform uimage2DArray counts;
layout(location = 0) in vec3 normals[];
patch out float bias;
const ivec2 corner = ivec2(1, 2);
void main() {
    gl_out[gl_InvocationID].gl_ClipDistance[1] = levels[2];
    bias = light.basis[0].x;
}
