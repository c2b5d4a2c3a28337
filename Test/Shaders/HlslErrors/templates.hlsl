// run: --driver=dxc -spirv -T cs_6_0 
template <typename T, int N> struct Array { T items[N]; }; // error: InvalidArrayLength
static Array<int> few; // error: WrongTemplateArgumentCount
static Array<1, 1> value; // error: WrongTemplateArgument
static Array<int, 0> empty; // note: InTemplateInstance

template <typename A, typename B> struct Pair {};
template <typename A> struct Pair<A, int> {};
template <typename B> struct Pair<int, B> {};
static Pair<int, int> both; // error: AmbiguousSpecialization

template <int N> static const int level = N;
template <> static const int level<1> = level<1>; // error: InstanceNeedsItself
static int circular = level<1>; // note: InTemplateInstance

template <typename T> T negate(T x) { return -x; } // error: InvalidHlslOperand
void use(Pair<float, float> pair) {
    negate(pair); // note: InFunctionInstance
    negate(1);
}
template <> int negate(int x) { return x; } // error: SpecializedAfterUse
template <> int other(int x) { return x; } // error: NoTemplateToSpecialize

[numthreads(1, 1, 1)] void main() {}
