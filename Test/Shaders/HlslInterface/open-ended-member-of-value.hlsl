// run: --driver=dxc -spirv -T cs_6_0
// A member with one element may be indexed past it; the module must be valid even where the struct is a value.
struct List { float items[1]; };
RWStructuredBuffer<List> lists;
float second(const List list) { return list.items[1]; }
[numthreads(1, 1, 1)] void main() { lists[0].items[0] = second(lists[1]); }
