// run: --driver=dxc -spirv -T cs_6_0 -E main
// run: --driver=dxc -spirv -T cs_6_0 -E main -O0 -fspv-target-env=vulkan1.2
// check: OpCapability SampledImageArrayNonUniformIndexing
// check: OpPhi %uint
// check: OpAccessChain %\w+ %textures
// check: OpImageTexelPointer
Texture2D<float> textures[];
RWTexture2D<uint> counters[4] : register(u0, space1);
RWStructuredBuffer<float> buffers[4] : register(u0, space2);

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    Texture2D<float> optional;
    if (id.x > 1)
        optional = textures[NonUniformResourceIndex(id.x)];

    RWStructuredBuffer<float> target = buffers[0];
    for (uint i = 0; i < id.y; ++i) {
        if (id.x > 1)
            target[i] = optional[id.xy];
        target = buffers[i];
    }

    RWTexture2D<uint> counter = counters[1];
    if (id.z > 0)
        counter = counters[2];
    InterlockedAdd(counter[id.xy], 1);
}
