// run: --driver=dxc -T cs_6_0 -spirv
#warning mind the gap // warning: WarningDirective
#pragma message("hello") // warning: PragmaMessage
#pragma pack_matrix(diagonal) // warning: MalformedPragma
#define SIZE 1
#define SIZE 2 // warning: MacroReplaced
#ifdef SIZE
#endif SIZE // warning: ExtraTokensIgnored
_Pragma(once) // error: ExpectedOperand
[numthreads(SIZE, 1, 1)] void main() {}
