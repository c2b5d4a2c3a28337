// run: -V --target-env vulkan1.2 --reflect -
// golden
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 4, local_size_y_id = 3) in;
layout(constant_id = 1) const int count = 4;
layout(constant_id = 2) const float scale = 1.5;
layout(constant_id = 5) const bool isOn = true;
layout(constant_id = 8) const int16_t bias = -3s;

layout(buffer_reference) buffer Link;
layout(buffer_reference) buffer Link { Link next; float value; };
struct Light { vec3 position; mat3x2 masks[2][3]; };

layout(binding = 0) uniform Frame {
    Light lights[2];
    layout(row_major) mat4 view;
    float weights[count];
    Link head;
    Link heads[2];
    f16vec2 jitter;
    dmat2 exact;
    vec4 tail[count * 2 + 1];
} frames[2];
layout(set = 1, binding = 1) readonly restrict buffer Scene { uint lightCount; Light more[]; };
layout(set = 1, binding = 2) coherent writeonly buffer Sum { uint total; } sum;
layout(push_constant) uniform Draw { int index; } draw;
layout(binding = 2) uniform sampler2DArrayShadow shadows[];
layout(binding = 3) uniform utexture2DMS samples[count];
layout(binding = 4) uniform sampler linear;
layout(binding = 5, r32ui) uniform writeonly uimage3D voxels;
layout(binding = 6) uniform accelerationStructureEXT world;
layout(binding = 7, rgba16_snorm) uniform imageBuffer normals;

void main() {
    float shade = frames[0].weights[0] * scale + texture(shadows[draw.index], vec4(0));
    sum.total = lightCount + uint(isOn) + uint(bias) + uint(shade);
}
