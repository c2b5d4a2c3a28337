// run: --driver=dxc -spirv -T cs_6_2 -enable-16bit-types
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

[numthreads(1, 1, 1)]
void main() {
    half h = 2;
    int i = -7;
    uint u = 3;
    bool yes = true;
    EXPECT(hasType<half>(h * 2.0));
    EXPECT(hasType<float>(h * 2.0f));
    EXPECT(hasType<half>(h * (yes ? 1.0 : 0.5)));
    EXPECT(hasType<half>(h + i));
    EXPECT(hasType<float>(i * 0.5));
    EXPECT(hasType<uint>(i + u));
    EXPECT(hasType<int>(yes + yes));
    EXPECT(hasType<int16_t>(int16_t(1) + 1));
    EXPECT(hasType<uint64_t>(1ull));
    EXPECT(hasType<double>(1.0l));
    EXPECT(hasType<half3>(h * 1.0.xxx));

    float quotient = (yes ? 7 : 9) / 2;
    EXPECT(quotient == 3);
    uint high = 0xFFFFFFFF >> u;
    EXPECT(high == 0x1FFFFFFF);
    EXPECT((1u << 33) == 2);
    EXPECT(i % 3 == -1);
    EXPECT('a' == 97);
}
