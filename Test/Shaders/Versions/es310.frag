#version 310 es
// run: -C
#pragma STDGL invariant(all)  // error: InvariantAllInFragment
precision mediump float;
layout(binding = 0) uniform mediump atomic_uint counter;  // error: AtomicCounterPrecision
layout(rgba8) uniform highp image2D readWrite;            // error: QualifierNeeds
in float unsized[];                                       // error: ArraySizeRequired
float cos(bool x) { return 1.0; }                         // error: BuiltinRedeclared
void main() {}
