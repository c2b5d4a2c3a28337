// run: --driver=dxc -spirv -T cs_6_8 -fspv-target-env=vulkan1.3
// check: OpControlBarrier %uint_2 %uint_2 %uint_264
// check: OpMemoryBarrier %uint_1 %uint_2376
// check: OpMemoryBarrier %uint_1 %uint_2120
// check: OpControlBarrier %uint_2 %uint_2 %uint_2120
RWStructuredBuffer<uint> results;
RWTexture2D<float> image;

[numthreads(8, 8, 1)]
void main() {
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    Barrier(MEMORY_TYPE_FLAG::ALL_MEMORY, BARRIER_SEMANTIC_FLAG::DEVICE_SCOPE);
    Barrier(results, DEVICE_SCOPE);
    Barrier(image, GROUP_SYNC | GROUP_SCOPE);
}
