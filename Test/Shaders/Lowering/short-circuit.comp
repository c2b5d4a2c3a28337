// A cheap right operand is evaluated outright; one that reads a buffer is skipped.
// run: -V
// check: OpLogicalAnd
// check: OpSelectionMerge
// check: OpPhi %bool
#version 450
layout(binding = 0) buffer Data { int values[]; };
void main() {
    int n = values[0];
    bool cheap = n > 0 && n < 8;
    values[1] = int(cheap && values[n] != 0);
}
