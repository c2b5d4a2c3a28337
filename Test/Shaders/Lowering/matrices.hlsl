// Matrices that SPIR-V has no type for: of integers, of bools, and with one row or column.
// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: OpIMul
// check: OpSelect
RWStructuredBuffer<int4> cells;
[numthreads(1, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
    int2x2 a = (int2x2)cells[i];
    int1x2 row = (int1x2)cells[1].xy;
    int2x1 column = (int2x1)cells[2].xy;
    int2x2 product = mul(column, row) + mul(a, a);
    bool2x2 negative = product < 0;
    product._m01_m10 = product._m10_m01;
    cells[i] = (int4)select(negative, -product, product);
}
