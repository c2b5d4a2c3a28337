// run: --driver=dxc -spirv -T cs_6_0
// check: OpCapability Int8
// check-not: SPV_KHR_shader_clock
// check: OpTypeImage .* Rgba8
using Width = vk::Literal<vk::integral_constant<uint, 8> >;
using Unsigned = vk::Literal<vk::integral_constant<uint, 0> >;
using Byte [[vk::ext_capability(39)]] = vk::SpirvType<21, 1, 1, Width, Unsigned>;
using Unused [[vk::ext_extension("SPV_KHR_shader_clock")]] = uint;

[[vk::ext_instruction(113)]] Byte narrow(uint value);
[[vk::ext_instruction(113)]] uint widen(Byte value);

struct Targets {
    [[vk::image_format("rgba8")]] RWTexture2D<float4> color;
};
Targets targets;

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
    vk::ext_result_id<uint> low = widen(narrow(pixel.x));
    targets.color[pixel] = low / 255.0;
}
