// run: --driver=dxc -spirv -T cs_6_6 -fvk-t-shift 10 all -fvk-t-shift 20 1
// check: OpDecorate %shifted Binding 12
// check: OpDecorate %inSpace Binding 22
// check: OpDecorate %stated Binding 0
// check: OpDecorate %counter_var_counted Binding 3
// check: OpDecorate %counted Binding 1
// check: OpDecorate %ResourceDescriptorHeap Binding 4
Buffer<uint> shifted : register(t2);
Buffer<uint> inSpace : register(t2, space1);
[[vk::binding(0)]] Buffer<uint> stated : register(t5);
RWStructuredBuffer<uint> counted;
uint loose;

[numthreads(1, 1, 1)]
void main() {
    uint sum = shifted[0];
    sum += inSpace[0];
    sum += stated[0];
    counted[0] = sum + loose;
    counted.IncrementCounter();
    RWBuffer<uint> fromHeap = ResourceDescriptorHeap[loose];
    fromHeap[0] = 1;
}
