// A type that may only be stored has no constants: the 32-bit one is converted at run time.
// run: -V
// check: OpFConvert %half %float_2
// check-not: OpCapability Float16$
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t value; };
void main() { value = float16_t(2); }
