// run: --driver=dxc -spirv -T cs_6_0
// HLSL's rows are SPIR-V's columns.
// check: OpMemberDecorate %\S*StructuredBuffer\S* 0 ColMajor
// check: OpMemberDecorate %\S*Matrices 0 RowMajor
// check: OpMemberDecorate %\S*Matrices 1 ColMajor
// check: OpMemberDecorate %\S*Matrices 2 ColMajor
// check: OpMemberDecorate %\S*Matrices 3 RowMajor
typedef row_major float2x2 Rows;

cbuffer Matrices {
    float2x2 plain;
    Rows named[2];
#pragma pack_matrix(row_major)
    float2x2 packed;
    column_major float2x2 written;
#pragma pack_matrix(column_major)
}
RWStructuredBuffer<row_major float2x2> results;

[numthreads(1, 1, 1)]
void main() { results[0] = plain + named[1] + packed + written; }
