// run: --driver=dxc -spirv -T cs_6_0 
struct S { int a; };
void f(int a, float b) {} // note: OverloadIsViable, OverloadHasOtherArity
void f(float a, int b) {} // note: OverloadIsViable, OverloadHasOtherArity
void f(float3 a) {} // note: OverloadRejectsArgument
template <typename T> void g(T a, T b) {} // note: OverloadIsNotDeduced

void share(groupshared float x) {}
groupshared int whole;
[[vk::ext_instruction(61)]] int load([[vk::ext_reference]] int pointer);

void calls(S s, int i) {
    share(whole); // error: ReferenceNeedsSameType
    load(i + 1); // error: ReferenceNeedsPlace
    f(i, i); // error: AmbiguousOverload
    f(s); // error: NoViableOverload
    g(s, i); // error: NoViableOverload
}

[numthreads(1, 1, 1)] void main() {}
