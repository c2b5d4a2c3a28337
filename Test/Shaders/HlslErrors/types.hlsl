// run: --driver=dxc -spirv -T cs_6_0 
struct Later; // note: IncompleteTypeDeclared
static Later early; // error: IncompleteType
static flaot4 typo; // error: UnknownTypeName // note: DidYouMean
static mat4 foreign; // error: UnknownTypeName // note: OtherSpelling
static int16_t narrow; // error: Needs16BitTypes
static vector<float, 5> wide; // error: BadShapeArguments
static float none[0]; // error: InvalidArrayLength
static void nothing[2]; // error: BadArrayElement
static row_major float4 notMatrix; // error: ModifierNeedsType
static row_major column_major float4x4 both; // error: ConflictingModifiers
static int size = 3;
static float varying[size]; // error: NeedsConstantInteger
struct Holder { static const int value = 1; };
static typename Holder::value notType; // error: NoSuchNameInScope
namespace Space {}
struct FromNamespace : Space {}; // error: NotAType
Texture2D first : register(t0, nowhere); // error: MalformedAnnotation
cbuffer Block { float packed : packoffset(c0.q); } // error: MalformedAnnotation
Texture2D second : bind(t0); // error: UnknownAnnotation

[numthreads(1, 1, 1)] void main() {}
