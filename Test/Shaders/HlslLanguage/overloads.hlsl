// run: --driver=dxc -spirv -T cs_6_2 -Wno-conversion
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

int pick(int x) { return 1; }
int pick(uint x) { return 2; }
int pick(float x) { return 3; }
int pick(half x) { return 4; }
int pick(float3 x) { return 5; }

int narrow(float2 x) { return 1; }
int narrow(int3 x) { return 2; }

int scaled(int x, int factor = 2 * 3);
int scaled(int x, int factor) { return x * factor; }

float3 normalize(float3 v, float scale) { return v * scale; }

void twice(inout float x) { x *= 2; }
void fill(out float3 v) { v = float3(7, 8, 9); }
int replace(inout int slot, inout int previous) {
    slot = 5;
    return previous;
}

[numthreads(1, 1, 1)]
void main() {
    EXPECT(pick(1) == 1 && pick(1u) == 2 && pick(1.0) == 3 && pick(1.0h) == 4 && pick(true) == 1);
    EXPECT(pick(int3(1, 2, 3)) == 5);
    EXPECT(narrow(float3(1, 2, 3)) == 2);
    EXPECT(scaled(2) == 12 && scaled(2, 2) == 4);
    EXPECT(normalize(float3(1, 0, 0), 2).x + normalize(float3(0, 4, 0)).y == 3);

    int whole = 3;
    twice(whole);
    EXPECT(whole == 6);
    float2 pair;
    fill(pair);
    EXPECT(pair == float2(7, 8));
    EXPECT(replace(whole, whole) == 6);
}
