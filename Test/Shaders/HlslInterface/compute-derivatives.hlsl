// run: --driver=dxc -spirv -T lib_6_6
// check: OpExecutionMode %square DerivativeGroupQuads
// check: OpExecutionMode %row DerivativeGroupLinear
RWBuffer<float> results;

[shader("compute")] [numthreads(2, 2, 1)]
void square(uint id : SV_GroupIndex) { results[id] = ddx(float(id)); }

[shader("compute")] [numthreads(4, 1, 1)]
void row(uint id : SV_GroupIndex) { results[id] = ddy(float(id)); }
