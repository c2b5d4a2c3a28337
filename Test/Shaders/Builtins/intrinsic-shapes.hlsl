// Intrinsics on the matrices, integers and scalars for which SPIR-V has no instruction.
// run: --driver=dxc -T cs_6_6 -E main -spirv -fspv-target-env=vulkan1.1 -O0
struct Data {
    float2x3 m;
    int2x2 n;
    float3x1 column;
    int3 i;
    uint2 u;
    float f;
    double2 d;
    uint64_t wide;
};
RWStructuredBuffer<Data> data;
groupshared int least;

[numthreads(1, 1, 1)]
void main() {
    Data x = data[0];
    x.m = sin(x.m);  // check: OpExtInst %v3float %\w+ Sin
    // check: OpExtInst %v3float %\w+ Sin
    x.m = mul(x.f, x.m);  // check: OpFMul %v3float
    x.column = saturate(x.column);  // check: OpExtInst %v3float %\w+ FClamp
    x.m = modf(x.m, data[1].m);  // check: ModfStruct
    x.n = transpose(abs(x.n));  // check: SAbs
    x.i.x = dot(x.i, int3(1, 2, 3)) + all(x.m);  // check: OpIMul %v3int
    // check: OpAll
    x.f = dot(x.f, 2) + mul(x.m, float3(x.i)).y;  // check: OpVectorTimesMatrix %v2float
    x.f = mad(x.f, x.f, 1);  // check: Fma
    asuint(x.d, x.u, data[1].u);  // check: OpBitcast %v2uint
    x.u.x += countbits(x.wide) + firstbithigh(x.wide);  // check: OpBitCount %uint
    // check: FindUMsb
    x.u += f32tof16(f16tof32(x.u) * 2);  // check: PackHalf2x16
    x.m = WaveActiveMax(x.m);  // check: OpGroupNonUniformFMax %v3float
    InterlockedMin(least, x.u.x, x.f);  // check: OpAtomicSMin %int %least %uint_2 %uint_0
    GroupMemoryBarrierWithGroupSync();  // check: OpControlBarrier %uint_2 %uint_2 %uint_264
    Barrier(1, 4);  // check: OpMemoryBarrier %uint_1 %uint_2120
    DebugBreak();  // check: OpExtInst %void
    data[0] = x;
}
