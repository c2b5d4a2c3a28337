#version 100
// run: -C
#if UNDEFINED // error: UndefinedMacroInCondition
#endif
#if defined(UNDEFINED) && UNDEFINED
#endif
#define A__B // error: ReservedMacroName
// error@9: LineContinuationUnavailable
float continued = \
    1.0;
void main() {}
/* // error: UnterminatedComment
