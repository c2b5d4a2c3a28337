// Shared memory is passed as itself, so an atomic in the callee acts on it. A method runs on its object's own layout.
// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: OpAtomicIAdd %uint %total
struct Range { bool isOpen; uint ends[2]; uint size() { return isOpen ? ends[1] - ends[0] : 0; } };
StructuredBuffer<Range> ranges;
RWStructuredBuffer<uint> results;
groupshared uint total;
void count(inout uint counter, uint amount) { InterlockedAdd(counter, amount); }
[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
    Range copy = ranges[0];
    count(total, ranges[i].size() + copy.size());
    results[i] = total;
}
