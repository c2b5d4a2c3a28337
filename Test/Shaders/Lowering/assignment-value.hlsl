// The right side runs before the left, and an assignment to a bit-field gives what the field holds.
// run: --driver=dxc -spirv -T cs_6_0
// check: OpAccessChain .* %results %int_0 %uint_1
// check: OpStore .* %uint_7
// check: OpAccessChain .* %results %int_0 %int_2
// check: OpStore .* %uint_1$
RWStructuredBuffer<uint> results;
struct Flags { uint level : 3; };
uint advance(inout uint cursor) { ++cursor; return 7; }
[numthreads(1, 1, 1)] void main() {
    uint cursor = 0, nine = 9;
    results[cursor] = advance(cursor);
    Flags flags = (Flags)0;
    results[2] = flags.level = nine;
}
