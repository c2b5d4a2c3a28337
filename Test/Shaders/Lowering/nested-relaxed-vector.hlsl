// At offset 8, the inner struct's vector would cross a 16-byte boundary.
// run: --driver=dxc -spirv -T cs_6_0 -E main -fspv-target-env=vulkan1.1
// check: OpMemberDecorate %Outer 1 Offset 16
struct Inner { int tag; int2 pair; };
struct Outer { int first; Inner inner; };
RWStructuredBuffer<Outer> items;
[numthreads(1, 1, 1)]
void main() { items[0].inner.pair = items[1].first; }
