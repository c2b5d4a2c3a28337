// run: --driver=dxc -spirv -T ps_6_1
// run: --driver=dxc -spirv -T ps_6_1 -O0
// check: OpDecorate %in_var_COLOR PerVertex
// check: OpDecorate %in_var_NORMAL PerVertex
// One function reads several inputs, through other functions and methods.
struct Varyings {
    nointerpolation float3 color : COLOR;
    nointerpolation float3 normal : NORMAL;
    nointerpolation float2 uv[2] : TEXCOORD;
    nointerpolation bool isLit : LIT;
    float depth : DEPTH;

    float2 cornerUv(uint set, uint corner) { return GetAttributeAtVertex(uv[set], corner).yx; }
};

float3 blend(nointerpolation float3 value, float3 weights) {
    return GetAttributeAtVertex(value, 0) * weights.x + GetAttributeAtVertex(value, 1) * weights.y +
           GetAttributeAtVertex(value, 2) * weights.z;
}

float3 shade(Varyings input, float3 weights) { return blend(input.color, weights) * blend(input.normal, weights); }

float3 neverCalled() { return blend(1, 0); }

float4 main(Varyings input, float3 weights : SV_Barycentrics, uint corner : CORNER) : SV_Target {
    float3 color = GetAttributeAtVertex(input.isLit, corner) ? shade(input, weights) : input.color;
    return float4(color, input.depth + input.cornerUv(corner & 1, corner).x);
}
