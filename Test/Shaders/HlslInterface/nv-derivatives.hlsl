// run: --driver=dxc -spirv -T cs_6_6 -fspv-target-env=vulkan1.1 -fspv-extension=SPV_NV_compute_shader_derivatives
// check: OpExtension "SPV_NV_compute_shader_derivatives"
// check: DerivativeGroupLinear
RWBuffer<uint> results;

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) { results[id] = QuadReadAcrossX(id); }
