// run: -V -C
#version 450
#version 450 // error: MisplacedVersion
#extension GL_EXT_multiview // error: MalformedDirective
#frobnicate // error: UnknownDirective
#error it can't go on // error: ErrorDirective
#define // error: ExpectedMacroName
#define GL_MINE // error: ReservedMacroName
#undef __LINE__ // error: ReservedMacroName
#define A__B // warning: DoubleUnderscoreMacro
#define TWICE(a, a) // error: InvalidMacroParameters
#define HASH(a) #b // error: InvalidMacroBody
#define SAME (1 + 2)
#undef SAME extra // error: ExtraTokens
#define SAME (1 + 2) // note: PreviousMacroDefinition
#define SAME (1+2) // error: MacroRedefined
#define PAIR(a, b) a ## b // note: MacroDefinedHere
int PAIR(x); // error: MacroArgumentCount
int y = 1 PAIR(+, -) 2; // error: InvalidPaste
#if 1 / 0 // error: InvalidDirectiveExpression
#elif 1.5 // error: InvalidDirectiveExpression
#elif PAIR(1, // error: UnterminatedMacroCall, InvalidDirectiveExpression
#else
#elif 1 // error: MisplacedConditional
#endif
#endif // error: MisplacedConditional
// This goes on. warning: CommentContinues \
int hidden;
#define EDGE+ ## // warning: NoSpaceAfterMacroName
void main() { EDGE } // error: InvalidMacroBody
#if 1 // note: ConditionalStartsHere
// error@33: UnterminatedConditional
