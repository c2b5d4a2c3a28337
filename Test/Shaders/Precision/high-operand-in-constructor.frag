#version 310 es
// A constructor has the precision of its argument, whatever the other operand has.
// run: -V
// check: OpFMul
// check-not: OpDecorate (%\w+) RelaxedPrecision[\s\S]*\1 = OpFMul
layout(location = 0) in highp float exact;
layout(location = 1) in mediump vec2 rough;
layout(location = 0) out mediump vec2 product;
void main() { product = vec2(exact) * rough; }
