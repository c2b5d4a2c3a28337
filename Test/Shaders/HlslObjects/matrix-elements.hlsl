// run: --driver=dxc -spirv -T cs_6_0
// check: OpMemberDecorate %type_RWStructuredBuffer_float4x3 0 RowMajor
// check: OpMemberDecorate %type_StructuredBuffer_float4x3 0 ColMajor
StructuredBuffer<row_major float4x3> rows;
RWStructuredBuffer<float4x3> columns;

[numthreads(1, 1, 1)]
void main() { columns[0] = rows[0]; }
