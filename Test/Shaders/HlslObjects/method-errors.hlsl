// run: --driver=dxc -spirv -T lib_6_6
Texture2D picture;
TextureCube cube;
SamplerState filter;
SamplerComparisonState comparison;
ByteAddressBuffer bytes;

void mistakes(vk::BufferPointer<float> pointer) {
    picture.Sample(filter);                          // error: ApiArgumentCount
    picture.SampleCmp(filter, 0, 0);                 // error: ApiArgumentType
    picture.Load(0, 0, pointer);                     // error: ApiArgumentType
    picture.Resolve();                               // error: ObjectLacksMember
    picture.GatherCmpBlue(comparison, 0, 0);         // error: NoSpirvEquivalent
    cube[uint3(0, 0, 0)];                            // error: ObjectLacksSubscript
    bytes.Load<Texture2D>(0);                        // error: ByteAddressValueType
    vk::RawBufferLoad<4>(0);                         // error: ApiTemplateType
    vk::RawBufferLoad<float>(0, 3);                  // error: InvalidPointerAlignment
    vk::static_pointer_cast<int>(pointer);           // error: InvalidPointerCast
}
