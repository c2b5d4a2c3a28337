// run: -V --target-env vulkan1.3
// check: OpTypeCooperativeMatrixKHR %half
// check: OpCooperativeMatrixLengthKHR
// check: OpMatrixTimesScalar
// check: OpFConvert
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float result; };
#define TILE(T) coopmat<T, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>
void main() {
    TILE(float16_t) tile = TILE(float16_t)(1.0);
    tile[tile.length() - 1] = 2.0hf;
    TILE(float) wide = TILE(float)(tile * 3.0hf);
    result = wide[0];
}
