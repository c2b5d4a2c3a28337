// Only a whole variable can be passed to a function, so the callee gets the array and the index.
// run: -V --target-env vulkan1.2
// check: OpFunctionCall %void %\w+ %probes %int_1
#version 460
#extension GL_EXT_ray_query : require
void advance(rayQueryEXT query) { rayQueryProceedEXT(query); }
void main() {
    rayQueryEXT probes[2];
    advance(probes[1]);
}
