// After inlining, 'this' is an element of an array that stays in memory.
// run: --driver=dxc -spirv -T ps_6_0 -E main -fspv-debug=vulkan
// check: DebugDeclare
struct Counter {
    float total;
    void add(float amount) { total += amount; }
};

float main(nointerpolation uint2 index : INDEX) : SV_Target {
    Counter counters[4] = {0, 1, 2, 3};
    counters[index.x].add(2);
    return counters[index.y].total;
}
