// run: --driver=dxc -spirv -T ps_6_0 -E main
// run: --driver=dxc -spirv -T ps_6_0 -E main -O0 -fspv-target-env=vulkan1.2
// check: OpCapability SampledImageArrayNonUniformIndexing
// check: OpAccessChain %\w+ %layers
// check-not: OpVariable .* Function
Texture2D layers[8];
SamplerState pointSampler;

float4 sampleLayer(Texture2D all[8], uint layer, float2 uv) { return all[layer].Sample(pointSampler, uv); }

float4 main(float2 uv : TEXCOORD0, nointerpolation uint layer : TEXCOORD1) : SV_Target {
    return sampleLayer(layers, NonUniformResourceIndex(layer), uv);
}
