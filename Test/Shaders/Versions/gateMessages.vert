#version 330
// run: -C
// check: 'dvec2' needs '#version 400', or '#extension GL_ARB_gpu_shader_fp64 : enable'
// check: 'gl_FrontFacing' is not available in vertex shaders
// check: layout 'push_constant' needs a Vulkan target
dvec2 wide;                                         // error: FeatureUnavailable
bool front() { return gl_FrontFacing; }             // error: FeatureUnavailable
layout(push_constant) uniform Constants { int n; }; // error: FeatureUnavailable
atomic_uint counter;                                // error: FeatureUnavailable
void main() {}
