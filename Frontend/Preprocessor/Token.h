#pragma once

#include "Source/SourceLoc.h"
#include "Support/Name.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace kiln::front {

enum class TokenKind : uint8_t {
    End, ///< of the input, or of a directive's line
    Word,
    Number,    ///< a preprocessing number; the token filters work out its value
    String,    ///< with its quotes
    Character, ///< with its quotes
    Invalid,   ///< a character that starts no token, or an unterminated quote
    // clang-format off
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Dot, Ellipsis, Comma, Colon, ColonColon, Semicolon, Question, Hash, HashHash,
    Plus, Minus, Star, Slash, Percent, Tilde, Bang, Amp, Pipe, Caret,
    PlusPlus, MinusMinus, LessLess, GreaterGreater, AmpAmp, PipePipe, CaretCaret,
    Less, Greater, LessEqual, GreaterEqual, EqualEqual, BangEqual,
    Equal, PlusEqual, MinusEqual, StarEqual, SlashEqual, PercentEqual,
    LessLessEqual, GreaterGreaterEqual, AmpEqual, PipeEqual, CaretEqual,
    // clang-format on
    LineComment,  ///< its two slashes; only the scanner sees comments
    BlockComment, ///< its opening
    Parameter,    ///< in a macro's body
    Placemarker,  ///< an empty operand of ##
};

struct Token {
    TokenKind kind = TokenKind::End;
    bool followsSpace : 1 = false;
    bool startsLine : 1 = false;
    bool isPainted : 1 = false; ///< named a macro during that macro's own expansion, so it is never expanded
    uint16_t parameter = 0;     ///< which one, for TokenKind::Parameter
    ir::SourceLoc loc;
    ir::Name name; ///< the spelling of everything but punctuation

    bool is(TokenKind expected) const { return kind == expected; }
    bool isWord(std::string_view word) const { return kind == TokenKind::Word && name == word; }
    std::string_view text() const;
};
static_assert(sizeof(Token) <= 16);

constexpr bool hasOwnSpelling(TokenKind kind) { return kind >= TokenKind::Word && kind <= TokenKind::Invalid; }

/// The tokens' text, with one space wherever white space was between them.
std::string spell(std::span<const Token> tokens);

} // namespace kiln::front
