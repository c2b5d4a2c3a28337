// run: -V
// check: OpSpecConstantOp %int IMul
// check: OpSpecConstantOp %bool LogicalAnd
// check: OpSpecConstantOp %ushort SConvert
// check-not: UConvert
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
layout(local_size_x_id = 2) in;
layout(constant_id = 0) const int taps = 5;
layout(constant_id = 1) const uint row = 7u;
layout(binding = 0) buffer Data { int result; uint16_t narrow; };
shared float window[taps * 2];
void main() {
    window[0] = 1.0;
    if (taps > 3 && taps % 2 == 1)
        narrow = uint16_t(row);
}
