// run: --driver=dxc -spirv -T cs_6_2 -HV 2018
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

struct A { float x, y; };
struct B { float2 v; };

static int calls;
bool count() { return ++calls > 0; }

[numthreads(1, 1, 1)]
void main() {
    bool no = false;
    EXPECT(!(no && count()));
    EXPECT((no ? count() : 5) == 5);
    EXPECT(calls == 2);
    int2 v = int2(0, 3);
    EXPECT((v ? 1 : 2) == int2(2, 1));
    EXPECT((v || no) == bool2(false, true));

    A a = {1, 2};
    B b = a;
    EXPECT(b.v.y == 2);

    [unroll] for (int i = 0; i < 2; ++i) {}
    [unroll] for (int i = 0; i < 3; ++i) {}
    EXPECT(i == 3);
}
