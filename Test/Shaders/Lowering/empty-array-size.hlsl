// run: --driver=dxc -spirv -T cs_6_0
// check: OpStore .* %uint_7
struct Empty {};
RWStructuredBuffer<uint> results;
[numthreads(1, 1, 1)] void main() { results[0] = sizeof(Empty[2]) + 7; }
