// run: -V --target-env vulkan1.3
// check: BuiltIn ResourceHeapEXT
// check: OpUntypedAccessChainKHR
// check: OpBufferPointerEXT
// check: OpFunctionCall
#version 460
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) uniform texture2D images[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, descriptor_stride = 64) buffer Tint { vec4 tint; } tints[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
vec4 centre(texture2D image) { return texture(sampler2D(image, samplers[0]), vec2(0.5)); }
void main() { color = tints[index].tint * centre(images[index]); }
