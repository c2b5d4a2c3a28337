// run: -V --target-env vulkan1.3
// check: OpExecutionModeId %main LocalSizeId
// check-not: BuiltIn WorkgroupSize
#version 450
layout(local_size_x_id = 0, local_size_y = 2) in;
shared uint slots[gl_WorkGroupSize.x];
void main() { slots[gl_LocalInvocationID.x] = gl_WorkGroupSize.y; }
