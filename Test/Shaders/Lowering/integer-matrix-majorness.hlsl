// A column-major integer matrix is stored as an array of its columns, as in Direct3D.
// run: --driver=dxc -spirv -T cs_6_0 -E main
// run: --driver=dxc -spirv -T cs_6_0 -E main -fspv-target-env=vulkan1.3
// check: OpTypeArray %v2int %uint_3
// check: OpAccessChain .* %u?int_2 %u?int_1$
struct Cell { int2x3 columns; row_major int2x3 rows; bool2x2 flags; };
RWStructuredBuffer<Cell> cells;
[numthreads(1, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
    cells[0].columns[1][2] = 7;
    cells[1].columns[i].zx = cells[2].columns._m12_m00;
    cells[3].rows = cells[3].columns;
    cells[4].columns[0] = cells[4].columns[i] + cells[4].columns[1][i];
    Cell copy = cells[5];
    copy.flags[0] = cells[6].flags[i];
    cells[7] = copy;
}
