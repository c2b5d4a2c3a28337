// run: --driver=dxc -spirv -T cs_6_0 
static void empty; // error: BadVariableType
static float unsized[]; // error: ArrayNeedsSize
groupshared int shared_ = 1; // warning: GroupSharedInitializer
struct Plain { int a; };
int Plain::missing = 1; // error: NoSuchStaticMember
void Plain::absent() {} // error: NoSuchMethodToDefine
struct FromScalar : float {}; // error: BadBase
struct Fields {
    int initialized = 1; // error: BadField
    float real : 3; // error: BadField
    uint wide : 33; // error: BadField
    void operator+=(int x) {} // error: OperatorNotOverloadable
    
};
enum Real : float { One }; // error: BadEnumBase
using namespace Plain; // error: NotANamespace
_Static_assert(sizeof(Plain) == 8, "two words"); // error: StaticAssertionFailed

int twin(); // note: EarlierDeclaration
float twin(); // error: OverloadedOnResultAlone
void gap(int a = 1, int b); // error: BadParameter
int falls(int x) {
    if (x)
        return 1;
} // error: ControlReachesEnd
void locals() {
    groupshared int a; // error: ModifierNotAllowed
    return 1; // error: VoidFunctionReturnsValue
}
struct Counted { static int count; };
int Counted::count = 1;
int Counted::count = 2; // error: NoSuchStaticMember
void encloses(int outer) {
    const int known = 1;
    struct Local { int read() { return known + outer; } }; // error: LocalOfEnclosingFunction
}
void hints(int x) {
    [vectorize] while (x) --x; // warning: IgnoredStatementAttribute
    [flatten] [branch] if (x) --x; // error: ConflictingStatementAttributes
}

[numthreads(1, 1, 1)] void main() {}
