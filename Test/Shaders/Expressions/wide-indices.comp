#version 450
// run: -V --target-env vulkan1.3
// check: OpUConvert %ulong
// check: OpArrayLength %ulong
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#pragma promote_uint32_indices
layout(binding = 0) buffer Data { int64_t values[]; };
void main() { values[gl_GlobalInvocationID.x] = values.length64(); }
