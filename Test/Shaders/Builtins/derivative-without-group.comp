#version 450
// run: -V
#extension GL_NV_compute_shader_derivatives : require
shared float value;
void main() { value = dFdx(value); }  // error: NoDerivativeGroup
