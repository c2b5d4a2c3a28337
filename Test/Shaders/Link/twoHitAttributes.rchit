#version 460
// run: -V --target-env vulkan1.2
#extension GL_EXT_ray_tracing : require
hitAttributeEXT vec2 barycentrics;
hitAttributeEXT vec2 other;  // error: StageConflict
layout(location = 0) rayPayloadInEXT vec2 result;
layout(location = 1) rayPayloadInEXT vec2 unused;
void main() { result = barycentrics + other; }
