// run: --driver=dxc -spirv -T ps_6_0 -E main
// run: --driver=dxc -spirv -T ps_6_0 -E main -O0 -fspv-target-env=vulkan1.2
// check: OpAccessChain %\w+ %counter_var_items
// check: OpAtomicIAdd
// check: OpImageTexelPointer %\w+ %histogram
// check-not: OpFunctionCall
RWStructuredBuffer<float4> items;
RWTexture2D<uint> histogram;

void append(RWStructuredBuffer<float4> target, float4 value) { target[target.IncrementCounter()] = value; }
void count(RWTexture2D<uint> target, uint2 at) { InterlockedAdd(target[at], 1); }

void main(float4 position : SV_Position) {
    RWStructuredBuffer<float4> alias = items;
    append(alias, position);
    count(histogram, uint2(position.xy));
}
