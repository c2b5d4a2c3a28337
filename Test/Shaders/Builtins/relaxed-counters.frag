// run: -V -R --aml --amb
#version 460
layout(binding = 0) uniform atomic_uint hits;
out uint order;

void main() {
    order = atomicCounterDecrement(hits);  // check: OpAtomicIAdd .* %uint_4294967295
    // check: OpISub
    order += atomicCounterCompSwap(hits, 1, 2);  // check: OpAtomicCompareExchange .* %uint_2 %uint_1
}
