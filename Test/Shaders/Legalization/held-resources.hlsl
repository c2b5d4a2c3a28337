// run: --driver=dxc -spirv -T ps_6_0 -E main
// run: --driver=dxc -spirv -T ps_6_0 -E main -O0 -fspv-target-env=vulkan1.2
// check: OpLoad %\w+ %albedo
// check: OpImageSampleImplicitLod
// check-not: OpFunctionCall
// check-not: OpVariable .* (Function|Private)
Texture2D albedo, normal;
SamplerState linearSampler;

struct Material { Texture2D maps[2]; SamplerState filter; float scale; };
static Material current;

Material makeMaterial(float scale) {
    Material material;
    material.maps[0] = albedo;
    material.maps[1] = normal;
    material.filter = linearSampler;
    material.scale = scale;
    return material;
}

Texture2D pick(Material material, int slot) {
    if (slot == 0)
        return material.maps[0];
    return material.maps[1];
}

float4 main(float2 uv : TEXCOORD) : SV_Target {
    current = makeMaterial(uv.x);
    float4 sum = 0;
    [unroll] for (int slot = 0; slot < 2; ++slot)
        sum += pick(current, slot).Sample(current.filter, uv * current.scale);
    return sum;
}
