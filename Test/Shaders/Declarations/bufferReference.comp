#version 450
// run: -V --target-env vulkan1.2
// check: OpMemoryModel PhysicalStorageBuffer64
// check: OpMemberDecorate %Node 1 Offset 8
// check: OpTypeForwardPointer
// check: Aligned 8
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { int value; Node next; };
layout(push_constant) uniform Roots { Node first; };
void main() { first.next.value = 1; }
