// run: --driver=dxc -spirv -T ps_6_0
// check: OpTypeImage %float Buffer .* Rgba32f
// check: OpImageFetch
// check: OpImageSampleImplicitLod
struct Texel {
    float3 normal;
    float depth;
};
Buffer<Texel> list;
Texture2D<Texel> picture;
SamplerState filter;

float3 main(float2 uv : UV) : SV_Target { return list[1].normal * picture.Sample(filter, uv).depth; }
