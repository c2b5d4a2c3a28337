// run: --driver=dxc -spirv -T cs_6_0
// check: OpMemberDecorate .* 0 ColMajor
// check: OpMemberDecorate .* 0 RowMajor
StructuredBuffer<row_major float4x3> rows;
RWStructuredBuffer<float4x3> columns;

[numthreads(1, 1, 1)]
void main() { columns[0] = rows[0]; }
