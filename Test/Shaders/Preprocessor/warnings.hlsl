// run: --driver=dxc -T cs_6_0 -spirv
#warning mind the gap // warning: WarningDirective
#pragma message("hello") // warning: PragmaMessage
#pragma pack_matrix(diagonal) // warning: MalformedPragma
#define SIZE 1
#define SIZE 2 // warning: MacroReplaced
#ifdef SIZE
#endif SIZE // warning: ExtraTokensIgnored
#define PART(v, c) v.##c
static float part = PART(float2(1, 2), y); // warning: PasteIgnored
_Pragma(once) // error: ExpectedOperand
[numthreads(SIZE, 1, 1)] void main() {}
# 40 "other.hlsl" 2
#error here // error@40: ErrorDirective
