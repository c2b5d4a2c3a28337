// The scope alone calls for Vulkan's memory model.
// run: -V
// error@0: MemoryModelNeedsVersion
#version 450
#extension GL_KHR_memory_scope_semantics : require
void main() { memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease); }
