// run: -V
// check: OpStore %\w+ %int_n2147483648
// check: OpStore %\w+ %int_n4
// check: OpStore %\w+ %uint_4294967295
// check: OpStore %\w+ %float_23
// check: OpStore %\w+ %float_1$
// check: OpStore %\w+ %int_7
#version 450
layout(binding = 0) buffer Data { int i; uint u; float f; };
struct Row { int cells[2]; };
void main() {
    i = (-2147483647 - 1) / -1;
    i = -7 >> 1;
    u = 0u - 1u;
    f = (mat2(1, 2, 3, 4) * vec2(5, 6)).x;
    f = mat3(mat2(9.0))[2][2];
    i = Row[](Row(int[](5, 6)), Row(int[](7, 8)))[1].cells[0];
}
