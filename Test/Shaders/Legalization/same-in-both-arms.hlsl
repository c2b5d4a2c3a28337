// run: --driver=dxc -spirv -T ps_6_0 -E main
// run: --driver=dxc -spirv -T ps_6_0 -E main -O0 -fspv-target-env=vulkan1.2
// check: OpImageFetch
// check-not: OpPhi %type_2d_image
Texture2D source;

float4 main(float4 position : SV_Position) : SV_Target {
    Texture2D chosen;
    if (position.x > 4) {
        chosen = source;
        clip(position.y);
    } else {
        chosen = source;
    }
    return chosen[uint2(position.xy)];
}
