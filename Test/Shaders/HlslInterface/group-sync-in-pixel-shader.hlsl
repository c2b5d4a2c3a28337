// run: --driver=dxc -spirv -T ps_6_0
void unused() { GroupMemoryBarrierWithGroupSync(); }
float4 main() : SV_Target {
    DeviceMemoryBarrier();
    AllMemoryBarrierWithGroupSync(); // error: CallInWrongStage
    return 0;
}
