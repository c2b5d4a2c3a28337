// run: --driver=dxc -spirv -T cs_6_2 -HV 202x -enable-16bit-types
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

[numthreads(1, 1, 1)]
void main() {
    half h = 2;
    EXPECT(hasType<float>(h * 2.0));
    EXPECT(hasType<half>(h * 2.0h));
    EXPECT(hasType<int>(int16_t(1) + 1));
    EXPECT(hasType<uint>(0x80000000));
    EXPECT(hasType<int64_t>(2147483648));
    EXPECT(hasType<int64_t>(1l));
}
