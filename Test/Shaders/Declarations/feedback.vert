#version 450
// run: -V
// check: OpExecutionMode %main Xfb
// check: OpMemberDecorate %Captured 1 Offset 16
// check: XfbBuffer 1
// check: XfbStride 24
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out Captured { vec3 a; double b; };
void main() { a = vec3(0); b = 1.0; }
