// run: -V
// error@0: MemoryModelNeedsVersion
#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
void main() {}
