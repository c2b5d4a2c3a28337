#version 450
// run: -V --target-env vulkan1.2
// check: OpConstant %uint 32
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Item { vec4 a; float b; };
const uint64_t itemSize = uint64_t(Item(uint64_t(0)) + 1);
layout(binding = 0) writeonly buffer Result { uint size; };
void main() { size *= uint(itemSize); }  // warning: GlslUpdatesWriteOnly
