// run: --driver=dxc -spirv -T ps_6_0
// check: OpImageSampleImplicitLod
// check: OpImage %
// check: OpImageFetch
// check-not: OpSampledImage
vk::SampledTexture2D<float4> combined;
[[vk::combinedImageSampler]] Texture2D paired : register(t4);
[[vk::combinedImageSampler]] SamplerState pairedSampler : register(s4);

float4 main(float2 uv : UV) : SV_Target { return combined.Sample(uv) + paired.Sample(pairedSampler, uv) + combined[uv]; }
