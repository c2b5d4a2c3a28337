// run: -V -g -fdebug-prefix-map=/build/machine=src
// check: OpString "src/made.frag"
#version 450
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(location = 0) out float color;
#line 1 "/build/machine/made.frag"
void main() { color = 1.0; }
