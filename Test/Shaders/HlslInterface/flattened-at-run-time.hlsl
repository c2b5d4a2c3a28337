// run: --driver=dxc -spirv -T ps_6_0 -fspv-flatten-resource-arrays
// run: --driver=dxc -spirv -T ps_6_0 -fspv-flatten-resource-arrays -O0
// run: --driver=dxc -spirv -T ps_6_0 -fspv-flatten-resource-arrays -fspv-debug=vulkan-with-source
// check: OpSwitch
Texture2D layers[3];
SamplerState samplers[2];
RWStructuredBuffer<uint> counts[2];
RWTexture2D<uint> marks[2];

float4 fetch(Texture2D textures[3], uint layer) { return textures[layer].Load(0); }

float4 main(float2 uv : UV, uint layer : LAYER) : SV_Target {
    float4 color = layers[layer].Sample(samplers[layer & 1], uv);
    for (uint step = 0; fetch(layers, step % 3).a > 0.5; ++step)
        counts[step & 1][layer] += 1;
    do {
        InterlockedAdd(marks[layer & 1][uint2(uv)], 1);
    } while (counts[layer][0] > 9);
    return color;
}
