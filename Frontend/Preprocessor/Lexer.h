#pragma once

#include "Compilation.h"
#include "Preprocessor/Token.h"

#include <string_view>

namespace kiln::front {

struct LexicalRules {
    bool isHlsl = false;
    bool hasLineContinuation = true;
    bool checksVersion = true; ///< false when the text is only preprocessed
};

/// Splits one file into tokens. It is small enough to copy for looking ahead.
class Lexer {
public:
    Lexer(ir::Compilation& compilation, const LexicalRules& rules, const ir::SourceFile& file)
        : compilation_(&compilation),
          rules_(&rules),
          begin_(file.text.data()),
          end_(begin_ + file.text.size()),
          cursor_(begin_),
          start_(file.start) {}

    /// TokenKind::End at the end of the file.
    void next(Token& token) { lex(token, false); }
    /// TokenKind::End at the end of the line too, as often as it is called.
    void nextInLine(Token& token) { lex(token, true); }
    Token peek() const;

    /// `"name"` or `<name>` with its delimiters and without escapes, if that comes next in the line; else empty.
    std::string_view headerName();
    /// Passes over inactive text, up to the `#` of the next directive. False at the end of the file.
    bool skipToDirective();

    /// Reports a name or number that is too long for the language.
    void checkLength(const Token& token) const;

    ir::SourceLoc loc() const { return locOf(cursor_); }

private:
    ir::SourceLoc locOf(const char* position) const {
        return {start_.offset + static_cast<uint32_t>(position - begin_)};
    }

    void lex(Token& token, bool stopsAtLineEnd);
    /// Skips white space and line continuations.
    void skipSpace(Token& token, bool stopsAtLineEnd);
    void lexAcrossContinuations(Token& token, const char* start);
    void finishToken(Token& token, std::string_view text);
    void skipLineComment(bool isActive);
    void skipBlockComment(const char* start);

    /// The position after the line continuation at `position`, or `position` if there is none.
    const char* afterContinuation(const char* position) const;
    bool isContinuedLine(const char* lineBreak) const;
    void checkContinuation(const char* position) const;

    ir::Compilation* compilation_;
    const LexicalRules* rules_;
    const char* begin_;
    const char* end_;
    const char* cursor_;
    ir::SourceLoc start_;
    bool atLineStart_ = true;
};

} // namespace kiln::front
