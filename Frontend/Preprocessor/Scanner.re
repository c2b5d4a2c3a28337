// The tokens of both languages, for re2c.
#include "Preprocessor/Scanner.h"

namespace kiln::front {

TokenKind scanToken(const char*& cursor, bool isHlsl) {
    using enum TokenKind;
    const char* position = cursor;
    const char* marker = nullptr;
    const auto take = [&](TokenKind kind) {
        cursor = position;
        return kind;
    };
    /*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = position;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    digit = [0-9];
    hexDigit = [0-9a-fA-F];
    wordPart = [a-zA-Z0-9_];
    exponent = [eE] [+-]? digit+;
    stringStart = ["] ([^"\\\n\x00] | [\\] [^\n\x00])*;

    [a-zA-Z_] wordPart*                                            { return take(Word); }

    // Trailing letters belong to a number, so that a wrong suffix is one error and `image ## 2D` pastes.
    (digit+ ("." digit*)? | "." digit+) exponent? wordPart*        { return take(Number); }
    "0" [xX] hexDigit* ("." hexDigit*)? [pP] [+-]? digit+ wordPart* { return take(Number); }
    digit+ ".#INF" [a-zA-Z]*                                       { return take(Number); }

    stringStart ["]                                                { return take(String); }
    stringStart                                                    { return take(Invalid); }
    ['] ([^'\\\n\x00] | [\\] [^'\n\x00]+ | [\\] [']) [']           { return take(isHlsl ? Character : Invalid); }

    "//"  { return take(LineComment); }    "/*"  { return take(BlockComment); }
    "("   { return take(LeftParen); }      ")"   { return take(RightParen); }
    "["   { return take(LeftBracket); }    "]"   { return take(RightBracket); }
    "{"   { return take(LeftBrace); }      "}"   { return take(RightBrace); }
    "."   { return take(Dot); }            "..." { return take(Ellipsis); }
    ","   { return take(Comma); }          ";"   { return take(Semicolon); }
    ":"   { return take(Colon); }          "::"  { return take(ColonColon); }
    "#"   { return take(Hash); }           "##"  { return take(HashHash); }
    "?"   { return take(Question); }       "~"   { return take(Tilde); }
    "+"   { return take(Plus); }           "+="  { return take(PlusEqual); }       "++" { return take(PlusPlus); }
    "-"   { return take(Minus); }          "-="  { return take(MinusEqual); }      "--" { return take(MinusMinus); }
    "*"   { return take(Star); }           "*="  { return take(StarEqual); }
    "/"   { return take(Slash); }          "/="  { return take(SlashEqual); }
    "%"   { return take(Percent); }        "%="  { return take(PercentEqual); }
    "&"   { return take(Amp); }            "&="  { return take(AmpEqual); }        "&&" { return take(AmpAmp); }
    "|"   { return take(Pipe); }           "|="  { return take(PipeEqual); }       "||" { return take(PipePipe); }
    "^"   { return take(Caret); }          "^="  { return take(CaretEqual); }      "^^" { return take(CaretCaret); }
    "!"   { return take(Bang); }           "!="  { return take(BangEqual); }
    "="   { return take(Equal); }          "=="  { return take(EqualEqual); }
    "<"   { return take(Less); }           "<="  { return take(LessEqual); }
    ">"   { return take(Greater); }        ">="  { return take(GreaterEqual); }
    "<<"  { return take(LessLess); }       "<<=" { return take(LessLessEqual); }
    ">>"  { return take(GreaterGreater); } ">>=" { return take(GreaterGreaterEqual); }

    [\x00]                       { return take(End); }
    [\xC2-\xF4] [\x80-\xBF]{1,3} { return take(Invalid); }
    *                            { return take(Invalid); }
    */
}

} // namespace kiln::front
