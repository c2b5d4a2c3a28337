#version 450
// run: -V --auto-sampled-textures
// check: %albedo = OpVariable %_ptr_UniformConstant_
// check-not: OpTypeSampler
// check-not: OpSampledImage
layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform texture2D depths[2];
layout(binding = 2) uniform sampler linear;
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(albedo, linear), vec2(0)) * texture(sampler2DShadow(depths[1], linear), vec3(0));
}
