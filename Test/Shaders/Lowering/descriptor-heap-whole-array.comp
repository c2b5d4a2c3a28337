// run: -V --target-env vulkan1.3
#version 460
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) uniform sampler samplers[2];
void take(sampler pair[2]) {}
void main() {
    take(samplers);  // error: HeapArrayAsValue
}
