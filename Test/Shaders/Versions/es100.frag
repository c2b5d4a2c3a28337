#version 100
// run: -C
float a;  // error: NoDefaultPrecision
precision mediump float;
precision highp vec4;  // error: BadDefaultPrecision
lowp bool b;           // error: TypeHasNoPrecision
float two__lines;      // error: ReservedUnderscores
float sin(float x) { return x; }  // error: BuiltinRedeclared
float sin(bool x) { return 1.0; }
;  // error: EmptyDeclaration
void shadows(int n) { int n = 2; }
void main() {}
