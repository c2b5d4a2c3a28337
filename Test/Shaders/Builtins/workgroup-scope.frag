// run: -V --target-env vulkan1.1
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint count; };
void main() {
    atomicAdd(count, 1u, gl_ScopeDevice, 0, 0);
    atomicAdd(count, 1u, gl_ScopeWorkgroup, 0, 0); // error: BuiltinArgument
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeSubgroup, 0, 0); // error: BuiltinArgument
}
