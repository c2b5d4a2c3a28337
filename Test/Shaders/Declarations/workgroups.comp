#version 450
// run: -C -V --target-env vulkan1.1
#extension GL_KHR_compute_shader_derivatives : enable
#extension GL_KHR_cooperative_matrix : enable
#extension GL_EXT_spirv_intrinsics : enable
const uint early = gl_WorkGroupSize.x;  // error: WorkGroupSizeTooEarly
layout(local_size_x = 3, derivative_group_quadsKHR) in;
layout(local_size_z = 65) in;           // error: LayoutValueOutOfRange
coopmat<bool, 3, 8, 8, 0> m;            // error: BadTypeArguments
spirv_instruction(set = "x") void f();  // error: BadSpirvArgument
void main() {}  // error@12: BadDerivativeGroup
