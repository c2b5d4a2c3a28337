// run: --driver=dxc -spirv -T ps_6_0 -fspv-flatten-resource-arrays
// check: OpName .* "material.layers\[1\]"
// check: OpDecorate %material_layers_1_ Binding 4
// check: OpDecorate %material_filter Binding 5
struct Material {
    Texture2D layers[2];
    SamplerState filter;
};
Material material : register(t3);

float4 shade(Material m, float2 uv) { return m.layers[1].Sample(m.filter, uv); }
float4 main(float2 uv : UV) : SV_Target { return shade(material, uv); }
