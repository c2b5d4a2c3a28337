// run: --driver=dxc -spirv -T ps_6_0 -fspv-target-env=vulkan1.2
// check: OpCapability StorageBufferArrayNonUniformIndexing
ByteAddressBuffer buffers[];
Texture2D textures[] : register(t0, space1);

float4 main(uint index : INDEX) : SV_Target {
    return buffers[NonUniformResourceIndex(index)].Load<float4>(0) + textures[NonUniformResourceIndex(index)].Load(0);
}
