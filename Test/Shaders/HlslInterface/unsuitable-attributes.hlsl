// run: --driver=dxc -spirv -T cs_6_0
[[vk::offset(16)]] Texture2D albedo;  // error: ResourceAttributeMismatch
[[vk::image_format("rgba8")]] float scale;  // error: ResourceAttributeMismatch
[[vk::counter_binding(3)]] uint count;  // error: ResourceAttributeMismatch
struct [[vk::location(2)]] Vertex { float3 position; };  // error: MisplacedVkAttribute
using Real [[vk::binding(0)]] = float;  // error: MisplacedVkAttribute
struct Constants {
    [[vk::offset(2)]] float4 color;  // error: UnalignedMemberOffset
};
groupshared Texture2D cached;  // error: BadVariableType
vk::ext_type<0> custom;  // error: UnsupportedObjectType

[numthreads(1, 1, 1)]
void main() {
    abort();  // error: NoSpirvEquivalent
    Barrier(UAV_MEMORY, count);  // error: NeedsConstantInteger
    auto nothing;  // error: CannotDeduceType
}
