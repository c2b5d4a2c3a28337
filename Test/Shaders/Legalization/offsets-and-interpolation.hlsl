// run: --driver=dxc -spirv -T ps_6_0 -E main
// run: --driver=dxc -spirv -T ps_6_0 -E main -O0 -fspv-target-env=vulkan1.2
// check: ConstOffset
// check: InterpolateAtCentroid %in_var_TEXCOORD
Texture2D source;
SamplerState pointSampler;

float4 tap(float2 uv, int2 offset) { return source.SampleLevel(pointSampler, uv, 0, offset); }
float2 centroidOf(float2 value) { return EvaluateAttributeCentroid(value); }

float4 main(float2 uv : TEXCOORD) : SV_Target {
    float4 sum = 0;
    [unroll] for (int x = -1; x <= 1; ++x)
        sum += tap(uv, int2(x, 0));
    return sum + centroidOf(uv.yx).xyxy;
}
