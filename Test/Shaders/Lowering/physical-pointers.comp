// run: -V --target-env vulkan1.2
// check: OpMemoryModel PhysicalStorageBuffer64
// check: AliasedPointer
// check: OpTypeForwardPointer
// check: OpLoad .* Aligned 16
// check: OpStore .* Aligned 4
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; float weights[]; };
layout(push_constant) uniform Roots { Node head; };
void main() {
    Node second = head.next;
    second.weights[gl_LocalInvocationIndex] = 1.0;
}
