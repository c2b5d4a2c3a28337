// run: --driver=dxc -spirv -T vs_6_0 -fvk-invert-y -fvk-support-nonzero-base-instance
// check: OpDecorate %in_var_WORLD Location 1
// check: OpDecorate %in_var_TEXCOORD0 Location 5
// check: BuiltIn BaseInstance
// check: OpISub
// check: OpFNegate
struct Varyings {
    float4 position : SV_Position;
    float2 far : SV_ClipDistance1;
    float near : SV_ClipDistance0;
    nointerpolation float2 uv : TEXCOORD0;
    bool isOdd : ODD;
};

Varyings main(float3 position : POSITION, float4x4 world : WORLD, float2 uv : TEXCOORD0, uint instance : SV_InstanceID) {
    Varyings result = {mul(float4(position, 1), world), uv, position.z, uv, (instance & 1) != 0};
    return result;
}
