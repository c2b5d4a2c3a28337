#version 450
// run: -V
layout(push_constant) uniform A { int a; };
layout(push_constant) uniform B { int b; };  // error: StageConflict
void main() {}
