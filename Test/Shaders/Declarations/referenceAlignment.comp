#version 450
// run: -V --target-env vulkan1.2
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 4) buffer Wide { double value; };  // error: LayoutValueOutOfRange
void main() {}
