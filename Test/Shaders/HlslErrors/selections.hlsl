// run: --driver=dxc -spirv -T cs_6_0 
struct S { int field; void method() {} static int broken() { return field; } }; // error: NoThisHere
struct T { int field; };
namespace N { static int value; }

void selections(float2 v, S s, float list[2]) {
    float a = s[0]; // error: NotSubscriptable
    float b = list[2]; // error: SubscriptOutOfBounds
    float c = v.z; // error: InvalidHlslSwizzle
    float d = list.size; // error: HasNoMembers
    float e = s.method; // error: MemberIsNotAField
    float f = s.T::field; // error: NotABaseOf
    float g = N::other; // error: NoSuchNameInScope
    float h = Nowhere::value; // error: NotAScope
    float i = selections; // error: NotAValue
    float j = saturat(v.x); // error: UndeclaredIdentifier // note: DidYouMean
    v(); // error: NotCallable
    v.length(); // error: HasNoMethods
    S::method(); // error: MethodNeedsObject
}

[numthreads(1, 1, 1)] void main() {}
