// run: -V
// check: OpStore %\w+ %float_4096$
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(binding = 0) buffer Data { float value; };
void main() { value = float(4097.0hf); }
