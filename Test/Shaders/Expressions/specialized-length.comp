#version 450
// run: -V
// check: OpULessThan %bool %\d+ %count
// check-not: OpSpecConstantOp
layout(constant_id = 0) const uint count = 4;
shared float tile[count];
void main() {
    for (uint i = 0; i < tile.length(); ++i)
        tile[i] = 0.0;
}
