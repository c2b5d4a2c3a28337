// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: RelaxedPrecision
RWStructuredBuffer<uint> values;
min16uint lowByte(uint word) { return word & 0xFF; }
[numthreads(1, 1, 1)]
void main() { values[0] = lowByte(values[1]); }
