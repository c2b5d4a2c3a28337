// run: --driver=dxc -spirv -T ps_6_0 -fspv-extension=SPV_KHR_multiview -fspv-debug=vulkan
// check: OpExtension "SPV_KHR_non_semantic_info"
float4 main(float4 color : COLOR) : SV_Target { return color; }
