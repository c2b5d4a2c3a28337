// run: -D -E -S comp
// check: a = 2 \* 9 \* g;
// check: b = self \+ 1;
// check: c = "x \+ \\"y\\"" "ONE" "1";
// check: d = ONE2 12 left right;
// check: e = call\(1\) call\(1, 2, 3\);
// check: f = 0 1 9 \+ 1;
// check: g = 1 later
// check: ^ *1;
#define F(a) a * g
#define g(a) F(a)
a = F(2)(9);
#undef g
#define self self + 1
b = self;
#define ONE 1
#define STR(x) #x
#define XSTR(x) STR(x)
c = STR(x   +   "y") STR(ONE) XSTR(ONE);
#define CAT(a, b) a ## b
#define XCAT(a, b) CAT(a, b)
d = CAT(ONE, 2) XCAT(ONE, 2) CAT(left, ) CAT(, right) CAT(,);
#define CALL(first, ...) call(first, ## __VA_ARGS__)
e = CALL(1) CALL(1, 2, 3);
#line 9
f = __COUNTER__ __COUNTER__ __LINE__ + ONE;
#pragma push_macro("ONE")
#undef ONE
#define ONE later
#define SECOND(a, b) b
#define GET_ONE() 1
g = GET_ONE() ONE SECOND(
#pragma pop_macro("ONE")
    0, ONE);
