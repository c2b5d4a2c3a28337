// A copy of shared memory would defeat the atomic, so the call is inlined despite the attribute.
// run: --driver=dxc -spirv -T cs_6_0
// check: OpAtomicIAdd %uint %total
groupshared uint total;
[noinline] void count(inout uint counter) { InterlockedAdd(counter, 1); }
[numthreads(8, 1, 1)] void main() { count(total); }
