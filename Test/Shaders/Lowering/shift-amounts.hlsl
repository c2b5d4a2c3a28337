// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: OpBitwiseAnd %uint .* %uint_31
// check: OpShiftLeftLogical
RWStructuredBuffer<uint> values;
[numthreads(1, 1, 1)]
void main() { values[0] <<= values[1]; }
