// run: -V --target-env vulkan1.3
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
layout(binding = 0) buffer Data { int values[]; };
uint cursor;

uint next() { return cursor++; }
int sum(const in int a, const in int b) { return a + b; }

void main() {
    coopmat<int, gl_ScopeSubgroup, 16, 8, gl_MatrixUseA> a;
    coopmat<uint, gl_ScopeSubgroup, 8, 16, gl_MatrixUseB> b;
    coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> c =
        coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(0);
    // An index with side effects is evaluated once.
    coopMatLoad(a, values, next(), 8, gl_CooperativeMatrixLayoutRowMajor);  // check: OpFunctionCall.*\n.*OpAccessChain.*\n.*OpCooperativeMatrixLoadKHR
    tensorLayoutNV<2> tiles = setTensorLayoutDimensionNV(createTensorLayoutNV(2), 8, 16);  // check: OpTensorLayoutSetDimensionNV
    coopMatLoadTensorNV(b, values, 0, tiles);  // check: OpCooperativeMatrixLoadTensorNV
    c = coopMatMulAdd(a, b, c);  // check: OpCooperativeMatrixMulAddKHR .* MatrixASignedComponentsKHR\|MatrixCSigned
    coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, sum);  // check: OpCooperativeMatrixReduceNV
    coopMatStore(c, values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);  // check: OpCooperativeMatrixStoreKHR
}
