// run: --driver=dxc -T cs_6_0 -spirv
struct S {
    int a // error: MissingSemicolon
    int b c; // error: SyntaxError
    int get() { return a + ; } // error: SyntaxError
} // error: MissingSemicolon
static unsigned float size = 1; // error: InvalidUnsigned
static int2 pair{1, 2}; // error: BraceInitializerNeedsEquals
[numthreads(1, 1, 1)]
void main() {
    S s = (S)0;
    vector<int, 2 v; // error: SyntaxError
    s.a = absent; // error: UndeclaredIdentifier
}
