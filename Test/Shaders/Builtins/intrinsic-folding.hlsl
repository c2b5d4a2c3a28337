// Each array has size 1 if its intrinsic folds to the right value; otherwise the size is an error.
// run: --driver=dxc -T cs_6_0 -E main -spirv
#define EXPECT(name, condition) static float name[all(condition) ? 1 : -1]

EXPECT(a, max(3, 2u) == 3);
EXPECT(b, fmod(-5.0, 3.0) == -2);
EXPECT(c, sign(float2(-3, 0)) == int2(-1, 0));
EXPECT(d, saturate(float2x2(-1, 0.5, 2, 1)) == float2x2(0, 0.5, 1, 1));
EXPECT(e, asuint(1.0) == 0x3F800000);
EXPECT(k, asuint(min16float(2)) == 0x40000000);
EXPECT(f, f32tof16(float2(1, -2)) == uint2(0x3C00, 0xC000));
EXPECT(g, firstbithigh(uint2(0, 9)) == uint2(0xFFFFFFFF, 3));
EXPECT(h, dot(int2(2, 3), int2(4, 5)) == 23);
EXPECT(i, round(2.5) == 2);
EXPECT(j, lit(0.5, 2, 3) == float4(1, 0.5, 8, 1));

[numthreads(1, 1, 1)]
void main() {}
