// run: --driver=dxc -spirv -T cs_6_2 -Wno-conversion
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

struct Inner { float2 uv; int id; };
struct Outer { Inner inner[2]; bool flag; };

static int calls;
float3 next() { return ++calls * float3(1, 2, 3); }

[numthreads(1, 1, 1)]
void main() {
    float4 v = float4(1, 2, 3, 4);
    float2 cut = v;
    EXPECT(cut == float2(1, 2));
    float2x2 square = v;
    EXPECT(square[1] == float2(3, 4));
    EXPECT(square._m10_m01 == float2(3, 2));
    square._11_22 = 0;
    EXPECT((float4)square == float4(0, 2, 3, 0));
    float3x3 filled = v.y;
    EXPECT(filled[0] + filled[2] == 4);

    Outer outer = {next(), v.wz, 9.5, 1};
    EXPECT(calls == 1);
    EXPECT(outer.inner[0].id == 3 && outer.inner[1].id == 9 && outer.flag);
    Inner first = (Inner)outer;
    EXPECT(first.uv == float2(1, 2));
    Outer same = (Outer)next().y;
    EXPECT(calls == 2 && same.inner[1].uv.y == 4);
    int sized[] = {v, cut};
    EXPECT(sizeof(sized) == 24 && sized[5] == 2);

    (float2)v = hlsl::max(5, 6);
    EXPECT(v == float4(6, 6, 3, 4));

    int whole = 5;
    whole *= 0.5;
    EXPECT(whole == 2);
}
