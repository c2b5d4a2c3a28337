// run: --driver=dxc -spirv -T lib_6_6
struct Data {
    float value;
};
float initialized = 1;                        // warning: UniformInitializerIgnored
[[vk::constant_id(0)]] const int noDefault;   // error: InvalidSpecializationConstant
[[vk::push_constant]] float notAStruct;       // error: InvalidUnboundBlock
[[vk::push_constant]] Data first;
[[vk::push_constant]] Data second;            // error: SecondPushConstant
[[vk::binding(2)]] float bound;               // error: BindingOnLooseGlobal
float unsized[];                              // error: UnsizedUniform
RayQuery<RAY_FLAG_NONE> query;                // error: UnbindableGlobal
cbuffer Packed {
    float4 whole : packoffset(c0);
    float inside : packoffset(c0.z);          // error: OverlappingOffset
    float3 across : packoffset(c2.z);         // error: MisalignedOffset
}
