#include "Preprocessor/Token.h"

#include <iterator>

namespace kiln::front {

std::string_view Token::text() const {
    // clang-format off
    static constexpr char punctuation[][4] = {
        "(", ")", "[", "]", "{", "}",
        ".", "...", ",", ":", "::", ";", "?", "#", "##",
        "+", "-", "*", "/", "%", "~", "!", "&", "|", "^",
        "++", "--", "<<", ">>", "&&", "||", "^^",
        "<", ">", "<=", ">=", "==", "!=",
        "=", "+=", "-=", "*=", "/=", "%=",
        "<<=", ">>=", "&=", "|=", "^=",
    };
    // clang-format on
    constexpr auto first = static_cast<size_t>(TokenKind::LeftParen);
    static_assert(first + std::size(punctuation) == static_cast<size_t>(TokenKind::LineComment));
    const size_t index = static_cast<size_t>(kind) - first;
    return index < std::size(punctuation) ? std::string_view(punctuation[index]) : name.text();
}

std::string spell(std::span<const Token> tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (token.followsSpace && !text.empty())
            text += ' ';
        text += token.text();
    }
    return text;
}

} // namespace kiln::front
