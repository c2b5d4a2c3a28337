// Each expectation is about values that the optimizer can work out, so an atomic remains only where one is false.
RWStructuredBuffer<uint> failures;

#define EXPECT(condition) if (!all(condition)) InterlockedAdd(failures[0], __LINE__)

#if __HLSL_VERSION >= 2021
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename Wanted, typename Actual> bool hasType(Actual value) { return Same<Wanted, Actual>::value; }
#endif
