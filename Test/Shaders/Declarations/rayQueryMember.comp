#version 460
// run: -V --target-env vulkan1.2
#extension GL_EXT_ray_query : require
struct Trace { rayQueryEXT query; float distance; };
void main() { Trace trace; }  // error: TypeNotAllowed
