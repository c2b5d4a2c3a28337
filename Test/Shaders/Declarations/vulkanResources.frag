#version 450
// run: -V -C
struct Maps { sampler2D albedo; };
layout(binding = 0) uniform Maps maps;             // error: NotAVulkanResource
layout(binding = 1) uniform sampler2D grid[2][2];  // error: NotAVulkanResource
layout(binding = 2) uniform sampler2DRect screen;  // error: NotAVulkanResource
layout(pixel_center_integer) in vec4 gl_FragCoord; // error: FeatureUnavailable
void main() {}
