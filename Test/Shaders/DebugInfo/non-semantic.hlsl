// run: --driver=dxc -spirv -T ps_6_0 -E main -fspv-debug=vulkan-with-source
// check: OpString "weight"
// check: DebugLocalVariable
// check: DebugLine
Texture2D albedo;
SamplerState linearSampler;
float4 shade(Texture2D source, float2 uv) {
    float weight = uv.x * 0.5;
    return weight * source.Sample(linearSampler, uv);
}
float4 main(float2 uv : UV) : SV_Target { return shade(albedo, uv); }
