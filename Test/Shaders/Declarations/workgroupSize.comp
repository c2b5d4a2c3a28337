#version 450
// run: -V
// check: LocalSize 8 4 1
// check: SpecId 7
// check: BuiltIn WorkgroupSize
// check: OpSpecConstantComposite %v3uint
layout(local_size_x = 8, local_size_y = 4, local_size_z_id = 7) in;
shared float tile[gl_WorkGroupSize.z];
void main() { tile[0] = 1.0; }
