// run: --driver=dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.3 -fspv-reflect
// check: OpExecutionModeId %main LocalSizeId
// check: OpName %type__Globals "type.\$Globals"
// check: OpMemberDecorate %type__Globals 0 Offset 36
// check: OpVariable .* PushConstant
struct Settings {
    float scale;
    [[vk::offset(16)]] float bias[2];
    float apply(float x) { return x * scale + bias[1]; }
};

[[vk::constant_id(3)]] const uint width = 8;
[[vk::push_constant]] Settings pushed;
ConstantBuffer<Settings> settings[2];
float unplaced;
float placed : register(c2);
cbuffer Packed {
    float second : packoffset(c1.y);
    float first : packoffset(c0);
}
RWStructuredBuffer<float> results;

[numthreads(width, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Settings copy = settings[1];
    results[id] = pushed.apply(unplaced + placed) + copy.apply(first + second) + settings[id].bias[id];
}
