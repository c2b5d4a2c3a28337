#version 450
// run: -V
// check: OpCapability StencilExportEXT
// check: OpExecutionMode %main StencilRefReplacingEXT
// check: BuiltIn FragStencilRefEXT
// check: OpBitReverse %int
#extension GL_EXT_spirv_intrinsics : enable
spirv_execution_mode(5027);
spirv_decorate(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 11, 5014) out int stencil;
spirv_instruction(id = 204) int reverse(int);
layout(location = 0) flat in int value;
void main() { stencil = reverse(value); }
