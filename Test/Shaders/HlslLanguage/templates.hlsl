// run: --driver=dxc -spirv -T cs_6_2 
// check: OpEntryPoint GLCompute
// check-not: OpAtomic
#include "expect.hlsli"

template <uint N> struct Factorial { static const uint value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const uint value = 1; };
_Static_assert(Factorial<5>::value == 120, "5!");

template <bool Condition, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };
template <typename T> static const bool isReal = false;
template <> static const bool isReal<float> = true;
template <typename T> typename EnableIf<isReal<T>, int>::type classify(T x) { return 1; }
template <typename T> typename EnableIf<!isReal<T>, int>::type classify(T x) { return 2; }

template <typename T> T largest(T a, T b) { return a > b ? a : b; }
template <> bool largest<bool>(bool a, bool b) { return false; }
template <typename T> int width(T x) { return 1; }
template <typename T, int N> int width(vector<T, N> x) { return N; }
template <typename T, uint N> uint countOf(T list[N]) { return N; }
template <typename T> T later(T x);

template <typename T, int N = 2> struct Stack {
    T items[N];
    int size;
    void push(T item);
    template <typename U> U top() { return (U)items[size - 1]; }
    Stack<T, N + 1> grown();
    // Never called, so never checked.
    T unused() { return items[0].nothing; }
};
template <typename T, int N> void Stack<T, N>::push(T item) { items[size++] = item; }
template <typename T> using Triple = Stack<T, 3>;

template <typename T> T bottom(Triple<T> stack) { return stack.items[0]; }

int useLater() { return later(4); }
template <typename T> T later(T x) { return x + 1; }

[numthreads(1, 1, 1)]
void main() {
    EXPECT(classify(1.5f) == 1 && classify(1) == 2);
    uint three = 3;
    EXPECT(largest(three, 7) == 7 && hasType<uint>(largest(three, 7)) && !largest(true, true));
    EXPECT(largest<float>(1, 2.5) == 2.5);
    EXPECT(width(1.0) == 1 && width(float3(1, 2, 3)) == 3);
    Triple<float> stack = (Triple<float>)0;
    stack.push(2.5);
    EXPECT(stack.top<int>() == 2 && countOf(stack.items) == 3);
    EXPECT(useLater() == 5 && bottom(stack) == 2.5);
}
