// run: -V --no-link
// check: LinkageAttributes "scaled" Export
// check: OpVariable %_ptr_Private_float Private %float_2
#version 450
float factor = 2.0;
float bias(float value);
float scaled(float value) { return value * factor + bias(value); }
