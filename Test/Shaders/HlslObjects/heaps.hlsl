// run: --driver=dxc -spirv -T ps_6_6 -fvk-bind-resource-heap 3 1
// check: OpDecorate %ResourceDescriptorHeap Binding 3
// check: OpDecorate %SamplerDescriptorHeap Binding 0
// check: Coherent
struct Constants {
    uint texture;
};

Texture2D textureAt(uint index) { return ResourceDescriptorHeap[NonUniformResourceIndex(index)]; }

float4 main(float2 uv : UV, uint index : INDEX) : SV_Target {
    ConstantBuffer<Constants> constants = ResourceDescriptorHeap[0];
    SamplerState filter = SamplerDescriptorHeap[1];
    float4 color = textureAt(constants.texture + index).Sample(filter, uv);
    globallycoherent RWByteAddressBuffer log = ResourceDescriptorHeap[2];
    log.Store(0, index);
    return color;
}
