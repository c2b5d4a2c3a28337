#version 450
// run: -V -O
// check: OpLoad %uint
// check: OpLoad %uint
// check: OpLoad %float
// check: OpControlBarrier
// check: OpLoad %float
layout(local_size_x = 8) in;
layout(binding = 0) coherent buffer Flags { uint flag; };
layout(binding = 1) buffer Results { uint flags; float sum; };
shared float value;

void main() {
    flags = flag + flag;
    float before = value;
    barrier();
    sum = before + value;
}
