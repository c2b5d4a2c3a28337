#version 450
// run: -V --auto-sampled-textures
layout(binding = 0) uniform texture2D albedo;
layout(binding = 1) uniform sampler linear;
layout(location = 0) out vec4 color;
vec4 fetch(sampler s) { return texture(sampler2D(albedo, s), vec2(0)); }
void main() { color = fetch(linear); }  // error: SamplerNotRemovable
