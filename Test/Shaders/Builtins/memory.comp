// run: -V --target-env vulkan1.2
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Data { int i; float f; uint64_t wide; };
layout(binding = 1, r32ui) coherent uniform uimage2D counts;
shared uint total;

// check: OpCapability Int64Atomics
// check: OpCapability AtomicFloat32AddEXT
void main() {
    atomicMin(i, 2);  // check: OpAtomicSMin %int %\w+ %uint_5 %uint_0
    atomicAdd(f, 1.0);  // check: OpAtomicFAddEXT
    atomicCompSwap(total, 1u, 2u);  // check: OpAtomicCompareExchange .* %uint_2 %uint_1
    atomicStore(wide, 1ul, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    // check: OpAtomicStore %\w+ %int_1 %uint_68
    imageAtomicOr(counts, ivec2(0), 4u);  // check: OpImageTexelPointer
    i = int(imageLoad(counts, ivec2(1)).x);  // check: OpImageRead .* MakeTexelVisible\|NonPrivateTexel\|ZeroExtend %uint_5
    barrier();  // check: OpControlBarrier %uint_2 %uint_2 %uint_264
    memoryBarrierImage();  // check: OpMemoryBarrier %uint_5 %uint_2056
}
