#version 450
// run: -C
uniform int n;
float a[n];     // error: ArraySizeNotConstant
float b[0];     // error: ArraySizeNotPositive
float c[2][];   // error: InnerArraySize
Unknown d;      // error: NotATypeName
struct S {
    void v;             // error: VoidMember
    float open[];       // error: ArraySizeRequired
    struct T { int x; } t;  // error: NestedStructDefinition
    flat int i;         // error: MisplacedQualifier
};
const int e;        // error: ConstantNeedsInitializer
const int f = n;    // error: InitializerNotConstant
in float g = 1.0;   // error: InitializerNotAllowed
float grows[];
void main() {
    grows[5] = grows[n];         // error: VariableIndexOfUnsized
    gl_ClipDistance[8] = 0.0;    // error: BuiltinArrayTooLarge
}
float grows[3];     // error: BadRedeclaration
