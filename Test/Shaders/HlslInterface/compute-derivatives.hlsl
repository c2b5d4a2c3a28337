// run: --driver=dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.3
// check: OpExecutionMode %square DerivativeGroupQuads
// check: OpExecutionMode %row DerivativeGroupLinear
RWBuffer<float> results;

[shader("compute")] [numthreads(2, 2, 1)]
void square(uint id : SV_GroupIndex) { results[id] = ddx(float(id)); }

[[vk::constant_id(0)]] const uint width = 4;

[WaveSize(32)]  // warning: WaveSizeIgnored
[shader("compute")] [numthreads(width, 1, 1)]
void row(uint id : SV_GroupIndex) { results[id] = ddy(float(id)); }
