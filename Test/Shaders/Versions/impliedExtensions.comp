#version 450
// run: -V --target-env vulkan1.1
// check: OpSourceExtension "GL_KHR_shader_subgroup_basic"
// check: BuiltIn SubgroupSize
#extension GL_KHR_shader_subgroup_vote : enable
shared uint size;
void main() { size = gl_SubgroupSize; }
