// Where the scalar types beyond bool, int and float exist.
#pragma once

#include "GLSL/Extensions/Gate.h"

namespace kiln::front::glsl::gates {

using enum Extension;

constexpr Gate unsignedIntegers = since(130, 300);
constexpr Gate doubles =
    since(400, never).orWith({ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit, NV_gpu_shader5}, 150, never);
constexpr Gate float64 =
    with({EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float64, NV_gpu_shader5});
constexpr Gate float32 =
    with({EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float32, NV_gpu_shader5});
constexpr Gate int32 =
    with({EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int32, NV_gpu_shader5});
constexpr Gate int64 = with({EXT_shader_explicit_arithmetic_types_int64, EXT_shader_explicit_arithmetic_types,
                             ARB_gpu_shader_int64, NV_gpu_shader5});

// The storage extensions allow only loads, stores and conversions of the small types.
constexpr Gate float16Arithmetic =
    with({EXT_shader_explicit_arithmetic_types_float16, EXT_shader_explicit_arithmetic_types, AMD_gpu_shader_half_float,
          NV_gpu_shader5});
constexpr Gate int16Arithmetic = with({EXT_shader_explicit_arithmetic_types_int16, EXT_shader_explicit_arithmetic_types,
                                       AMD_gpu_shader_int16, NV_gpu_shader5});
constexpr Gate int8Arithmetic =
    with({EXT_shader_explicit_arithmetic_types_int8, EXT_shader_explicit_arithmetic_types, NV_gpu_shader5});
constexpr Gate float16Storage = float16Arithmetic.orWith({EXT_shader_16bit_storage});
constexpr Gate int16Storage = int16Arithmetic.orWith({EXT_shader_16bit_storage});
constexpr Gate int8Storage = int8Arithmetic.orWith({EXT_shader_8bit_storage});

constexpr Gate arraysOfArrays = since(430, 310).orWith({ARB_arrays_of_arrays}, 120, never);
/// Assigning, comparing, constructing and returning whole arrays.
constexpr Gate arrayValues = since(120, 300);

} // namespace kiln::front::glsl::gates
