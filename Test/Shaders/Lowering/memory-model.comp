// run: -V --target-env vulkan1.2
// check: OpMemoryModel Logical Vulkan
// check: OpLoad .* MakePointerVisible\|NonPrivatePointer %uint_5
// check: OpStore .* MakePointerAvailable\|NonPrivatePointer %uint_2
// check-not: Coherent
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) coherent buffer Data { int value; };
shared int copy;
void main() { copy = value; }
