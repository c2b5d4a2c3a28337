// run: --driver=dxc -spirv -T ps_6_6 -fspv-target-env=vulkan1.3
// check: BuiltIn HelperInvocation
// check: Volatile
// check-not: OpIsHelperInvocation
float4 main(float alpha : ALPHA, [[vk::builtin("HelperInvocation")]] bool wasHelper : HELPER) : SV_Target {
    clip(alpha);
    return IsHelperLane() && !wasHelper ? 0 : ddx(alpha);
}
