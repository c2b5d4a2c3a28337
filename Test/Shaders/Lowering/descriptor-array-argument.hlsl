// run: --driver=dxc -spirv -T ps_6_0 -E main
// check: OpAccessChain .* %textures
// check: OpAccessChain .* %buffers
Texture2D textures[] : register(t0, space0);
StructuredBuffer<float4> buffers[4] : register(t0, space1);
float4 fetch(Texture2D images[], StructuredBuffer<float4> tables[4], uint i) {
    return images[i].Load(0) * tables[i][0];
}
float4 main(nointerpolation uint i : INDEX) : SV_Target { return fetch(textures, buffers, i); }
