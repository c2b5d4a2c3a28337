#version 450
// run: -V
#extension GL_KHR_shader_subgroup_basic : enable
shared uint size;
void main() { size = gl_SubgroupSize; }  // error: SubgroupVariableNeedsSpirv