// run: --driver=dxc -spirv -T ps_6_7
// check: OpImageSampleImplicitLod .* ConstOffset
// check: OpImageSampleExplicitLod .* Grad
// check: OpImageSampleDrefExplicitLod
// check: OpImageSparseSampleImplicitLod
// check: OpImageGather .* ConstOffsets
// check: OpImageGather .* Offset
// check: OpImageDrefGather
// check: OpImageQueryLod
// check: OpImageFetch .* Lod
// check: OpImageFetch .* Sample
// check: OpImageQuerySizeLod
// check: OpImageQueryLevels
// check: OpImageQuerySamples
Texture2DArray<float2> layers;
TextureCube<float> cube;
Texture2DMS<float4> samples;
SamplerState filter;
SamplerComparisonState comparison;

float4 main(float3 uv : UV, int2 offset : OFFSET) : SV_Target {
    float4 sum = layers.Sample(filter, uv, int2(1, -1)).xyxy;
    sum += cube.SampleGrad(filter, uv, uv, uv);
    sum += cube.SampleCmpLevelZero(comparison, uv, 0.5);
    uint status;
    sum += cube.SampleBias(filter, uv, 1, 2, status);
    sum += CheckAccessFullyMapped(status);
    sum += layers.GatherGreen(filter, uv, int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1));
    sum += layers.GatherRed(filter, uv, offset, offset + 1, offset + 2, offset + 3);
    sum += cube.GatherCmp(comparison, uv, 0.5);
    sum += layers.CalculateLevelOfDetail(filter, uv.xy);
    sum.xy += layers.Load(int4(offset, 1, 2), int2(1, 1)) + layers.mips[1][uint3(uv)];
    sum += samples.sample[3][offset];
    float width, height, count, levels;
    layers.GetDimensions(1, width, height, count, levels);
    sum += float4(width, height, count, levels);
    return sum + samples.GetSamplePosition(offset.x).xyxy;
}
