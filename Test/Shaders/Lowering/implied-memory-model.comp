// run: -V --target-env vulkan1.1
// check: OpMemoryModel Logical Vulkan
// check-not: Coherent
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) coherent buffer Data { int value; };
void main() {
    value = 1;
    memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
