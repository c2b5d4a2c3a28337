// A value that is indexed at run time goes through a variable, which must have no explicit layout.
// run: -V --target-env vulkan1.3
// check: OpCopyLogical
#version 450
struct Pair { float values[2]; };
layout(binding = 0, std140) buffer Data { Pair first; Pair second; int index; float result; };
void main() { result = (first = second).values[index]; }
