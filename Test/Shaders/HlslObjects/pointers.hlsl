// run: --driver=dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.2
// check: OpMemoryModel PhysicalStorageBuffer64
// check: OpLoad %v4float .* Aligned 16
// check: OpStore .* Aligned
struct Node;
typedef vk::BufferPointer<Node> Link;
struct Node {
    float4 value;
    Link next;
};
struct Roots {
    Link first;
    uint64_t address;
};
[[vk::push_constant]] Roots roots;

[numthreads(1, 1, 1)]
void main() {
    float4 sum = vk::RawBufferLoad<float4>(roots.address, 16);
    for (Link node = roots.first; (uint64_t)node != 0; node = node.Get().next)
        sum += node.Get().value;
    vk::reinterpret_pointer_cast<float4>(roots.first).Get() = sum;
    vk::RawBufferStore(roots.address, vk::ReadClock(vk::SubgroupScope), 8);
}
