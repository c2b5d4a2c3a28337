// run: --driver=dxc -spirv -T ps_6_0 -fspv-target-env=vulkan1.1
// run: --driver=dxc -spirv -T ps_6_0 -fspv-target-env=vulkan1.1 -O0
// run: --driver=dxc -spirv -T ps_6_0 -fspv-target-env=vulkan1.2
// check: OpGroupNonUniformQuadBroadcast
float4 main(float4 color : COLOR, float2x2 basis : BASIS, uint lane : LANE) : SV_Target {
    return QuadReadLaneAt(color, lane) + QuadReadLaneAt(color.x > 0, lane) + (float4)QuadReadLaneAt(basis, lane);
}
