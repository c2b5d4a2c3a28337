// run: -D -V -S frag -e main --hlsl-dx9-compatible
// check: OpDecorate .* BuiltIn FragDepth
// check: OpImageSampleImplicitLod
// check: OpImageSampleExplicitLod
sampler2D albedo : register(s0);
samplerCUBE sky : register(s1);

float4 main(float4 uv : TEXCOORD0, out float depth : DEPTH) : COLOR1 {
    depth = tex2Dproj(albedo, uv).x;
    return texCUBElod(sky, uv);
}
