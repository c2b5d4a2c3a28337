// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: ArrayStride 8
// check: OpShiftRightArithmetic
// check: OpBitwiseOr
struct Packed { int low : 5; int high : 11; float weight; };
RWStructuredBuffer<Packed> items;
[numthreads(1, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
    items[i].high += items[0].low;
    Packed fresh = { 1, i, 0.5 };
    items[i + 1] = fresh;
}
