// run: -V
// check: OpLoopMerge
// check: OpStore %sums
#version 450
#extension GL_EXT_null_initializer : require
layout(binding = 0) buffer Data { int results[]; };
void main() {
    for (int i = 0; i < 3; ++i) {
        int sums[100] = {};
        results[i] = sums[1] += i;
    }
}
