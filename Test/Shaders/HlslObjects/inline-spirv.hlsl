// run: --driver=dxc -spirv -T cs_6_0
// check: OpExecutionMode %main DenormPreserve 32
// check: BuiltIn NumWorkgroups
// check: OpExtInst %float .* Sin
// check: OpCompositeExtract %float .* 1
typedef vk::SpirvType<23, 8, 4, float, vk::Literal<vk::integral_constant<uint, 2> > > Pair;

[[vk::ext_instruction(13, "GLSL.std.450")]] float sine(float x);
[[vk::ext_instruction(80)]] Pair makePair(float x, float y);
[[vk::ext_instruction(81)]] float extract(Pair pair, [[vk::ext_literal]] uint index);
[[vk::ext_builtin_input(24)]] static const uint3 groupCount;

RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main() {
    vk::ext_execution_mode(4459, 32);
    results[0] = extract(makePair(results[1], sine(groupCount.x)), 1);
}
