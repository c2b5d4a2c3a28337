#version 450
// run: -V --target-env vulkan1.1
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
void main() {
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 8> m = fcoopmatNV<32, gl_ScopeSubgroup, 16, 8>(1.0);
    m = coopMatMulAddNV(m, m, m);  // error: BuiltinArgument
}
