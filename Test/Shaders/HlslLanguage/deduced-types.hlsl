// run: --driver=dxc -spirv -T cs_6_2 -enable-16bit-types
// check-not: OpAtomicIAdd
#include "expect.hlsli"

half3 onlyDeclared(int count);

template <typename A, typename B>
struct Sum {
    static A a;
    static B b;
    using Type = __decltype(a + b);
};

[numthreads(1, 1, 1)]
void main() {
    const auto count = 3;
    auto scale = 0.5, offset = scale * 2;
    __decltype(onlyDeclared(count)) values[count];
    EXPECT(hasType<int>(count) && hasType<float>(offset) && offset == 1);
    EXPECT(sizeof(Sum<int, int>[2]) == 0);
    EXPECT(sizeof(values) == 18 && sizeof(onlyDeclared(0)) == 6);
    EXPECT((Same<Sum<int3, float>::Type, float3>::value));

    // A signed type wins if it holds every value of the unsigned one.
    EXPECT((Same<Sum<int64_t, uint>::Type, int64_t>::value && Same<Sum<uint16_t, int>::Type, int>::value));
    EXPECT((Same<Sum<int, uint>::Type, uint>::value && Same<Sum<int16_t, uint>::Type, uint>::value));
}
