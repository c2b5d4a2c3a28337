#version 450
// run: -C
flat smooth in float a;    // error: ConflictingQualifiers
flat flat in float b;      // error: RepeatedQualifier
uniform in float c;        // error: ConflictingQualifiers
invariant in float d;      // error: InvariantNotOutput
subroutine void routine(); // error: SubroutinesUnsupported
in int e;                  // error: MustBeFlat
in Block { int n; };       // error: MemberMustBeFlat
in bool f;                 // error: TypeNotAllowed
out mat2 g;                // error: TypeNotAllowed
sampler2D h;               // error: TypeNotAllowed
centroid vec2 i;           // warning: IgnoredInterpolation
readonly float j;          // error: MisplacedQualifier
buffer float k;            // error: QualifierNeeds
float gl_Mine;             // error: ReservedPrefix
out float used;
void main() {
    uniform float local;   // error: MisplacedQualifier
    layout(std140) uniform; // error: NestedStageDeclaration
    used = 1.0;
}
invariant used;            // error: QualifiedAfterUse
flat used;                 // error: NotRequalifiable
