// run: --driver=dxc -T cs_6_0 -spirv
// check: OpStore %\w+ %uint_73
namespace outer { namespace inner { struct Light { int power; }; } }
using namespace outer;
typedef inner::Light Light;

template <typename T> struct Box { T value; using Element = T; template <typename U> U as() { return (U)value; } };
template <typename T> typename T::Element open(T box) { return box.value; }
template <int N> int shifted() { return N; }
struct Flags { uint low : 2; uint : 4; uint high : 2; };

int pair(int x)[2] { int both[2] = {0, x}; return both; }

RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main(uint3 Light : SV_DispatchThreadID) {
    Box<Box<unsigned int>> nested = {{4}};
    ::outer::inner::Light sample = {3};
    int line = 2, point = line < 3 ? 1 : 0;
    precise float const linear = 1.xx.y + 0.5f.x * 2;
    {
        inner::Light Light = {(int)-1};
        line += Light.power + 1;
    }
    Flags flags = (Flags)0;
    flags.high = 1;
    results[Light.x] = open(open(nested)) + nested.value.template as<int>() + shifted<(8 >> 1)>() + sample.power +
                       line + point + (uint)linear + flags.high + sizeof(float) + pair('0')[1];
}
