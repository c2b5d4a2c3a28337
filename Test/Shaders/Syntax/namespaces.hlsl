// run: --driver=dxc -T cs_6_0 -spirv
// check: OpStore %\w+ %int_7
namespace engine::math {
struct Pair { int a, b; };
int sum(Pair pair) { return pair.a + pair.b; }
}
namespace math = engine::math;
RWStructuredBuffer<int> results;
[numthreads(1, 1, 1)] void main() {
    math::Pair pair = {3, 4};
    results[0] = math::sum((engine::math::Pair)pair);
}
