// run: --driver=dxc -spirv -T cs_6_2 
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

namespace Outer {
static const int value = 1;
namespace Inner {
static const int value = 2;
struct Item { int weight; };
int weigh(Item item) { return item.weight + Outer::value; }
}
}
namespace Outer {
int read() { return value + Inner::value; }
}
static const int value = 3;

enum Flags { None, First = 1 << 1, Second = First << 1, After };
enum class Mode : uint { Off, On = 0x80000000 };
typedef float3 Colors[2];
using Index = unsigned int;
struct Light { float power; };

[numthreads(1, 1, 1)]
void main() {
    int value = 4;
    EXPECT(Outer::read() == 3 && ::value == 3 && value == 4);
    Outer::Inner::Item item = {5};
    EXPECT(weigh(item) == 6);
    {
        using namespace Outer;
        EXPECT(read() == 3);
    }
    Flags both = First | Second;
    EXPECT(both == 6 && After == 5 && (uint)Mode::On == 0x80000000);
    EXPECT(sizeof(Colors) == 24 && hasType<uint>((Index)0));
    Light Light = {2};
    EXPECT(Light.power == 2);
}
