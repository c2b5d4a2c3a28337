// run: --driver=dxc -spirv -T lib_6_4 -O0 -fspv-target-env=vulkan1.2
// check: OpEntryPoint GLCompute %first "first" .*%results
// check: OpEntryPoint GLCompute %second "second" .*%results
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void first(uint3 id : SV_DispatchThreadID) { results[id.x] = 1; }

[shader("compute")] [numthreads(1, 1, 1)]
void second(uint index : SV_GroupIndex) { results[index] = 2; }
