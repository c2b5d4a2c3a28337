#include "Preprocessor/Lexer.h"

#include "Preprocessor/Scanner.h"

#include <algorithm>
#include <cstring>
#include <string>

namespace kiln::front {
namespace {

KILN_ERROR(UnterminatedComment, "this comment has no closing '*/'");
KILN_ERROR(LineContinuationUnavailable,
           "a backslash continues a line only from GLSL 4.20 and ESSL 3.00, or with GL_ARB_shading_language_420pack");
KILN_ADVICE(CommentContinues, "comment", "the backslash makes the next line part of this comment");
KILN_ERROR(TokenTooLong, "a name or number can have at most {} characters");

constexpr size_t maxGlslTokenLength = 1024; // ESSL 3.20, section 3.8

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }
bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// HLSL reads `1.xxx` as a swizzle of the integer.
const char* endOfHlslNumber(const char* start, const char* end) {
    const char* dot = std::find_if_not(start, end, isDigit);
    return end - dot >= 2 && dot[0] == '.' && (dot[1] == 'x' || dot[1] == 'r') ? dot : end;
}

} // namespace

const char* Lexer::afterContinuation(const char* position) const {
    if (*position != '\\')
        return position;
    const char* next = position + 1;
    while (rules_->isHlsl && isBlank(*next))
        ++next;
    return *next == '\n' ? next + 1 : position;
}

bool Lexer::isContinuedLine(const char* lineBreak) const {
    while (rules_->isHlsl && lineBreak != begin_ && isBlank(lineBreak[-1]))
        --lineBreak;
    return lineBreak != begin_ && lineBreak[-1] == '\\';
}

void Lexer::checkContinuation(const char* position) const {
    if (rules_->hasLineContinuation || !rules_->checksVersion)
        return;
    const auto severity = compilation_->options.glsl.relaxedErrors ? ir::Severity::Warning : ir::Severity::Error;
    compilation_->diagnostics.reportAs(severity, LineContinuationUnavailable, locOf(position));
}

inline void Lexer::skipSpace(Token& token, bool stopsAtLineEnd) {
    const char* position = cursor_;
    for (;; ++position) {
        const char c = *position;
        if (c > ' ' && c != '\\')
            break;
        if (c == '\n' && !stopsAtLineEnd) {
            atLineStart_ = true;
        } else if (!isBlank(c)) {
            const char* after = afterContinuation(position);
            if (after == position)
                break;
            checkContinuation(position);
            position = after - 1;
            continue;
        }
        token.followsSpace = true;
    }
    cursor_ = position;
}

void Lexer::checkLength(const Token& token) const {
    if (token.text().size() > maxGlslTokenLength && !rules_->isHlsl && token.kind <= TokenKind::Number)
        compilation_->diagnostics.report(TokenTooLong, token.loc, maxGlslTokenLength);
}

inline void Lexer::finishToken(Token& token, std::string_view text) {
    if (!hasOwnSpelling(token.kind))
        return;
    token.name = compilation_->names.intern(text);
    if (text.size() > maxGlslTokenLength)
        checkLength(token);
}

void Lexer::lex(Token& token, bool stopsAtLineEnd) {
    token = Token();
    for (;;) {
        skipSpace(token, stopsAtLineEnd);
        const char* const start = cursor_;
        token.loc = locOf(start);
        if (start == end_ || *start == '\n') {
            token.kind = TokenKind::End;
            return;
        }

        token.kind = scanToken(cursor_, rules_->isHlsl);
        if (token.is(TokenKind::End)) {
            token.kind = TokenKind::Invalid;
            finishToken(token, {start, 1});
        } else if (*cursor_ == '\\' && token.kind < TokenKind::LineComment) {
            lexAcrossContinuations(token, start);
        } else {
            if (token.is(TokenKind::Number) && rules_->isHlsl)
                cursor_ = endOfHlslNumber(start, cursor_);
            finishToken(token, {start, static_cast<size_t>(cursor_ - start)});
        }

        if (token.kind < TokenKind::LineComment)
            break;
        token.is(TokenKind::LineComment) ? skipLineComment(true) : skipBlockComment(start);
        token.followsSpace = true;
    }
    token.startsLine = atLineStart_;
    atLineStart_ = false;
}

// Scans a copy of the text without its continuations, making the copy longer until the token ends well inside it.
void Lexer::lexAcrossContinuations(Token& token, const char* start) {
    constexpr size_t lookahead = 8;
    std::string joined;
    size_t length = 0;
    const char* position = start;
    for (size_t wanted = 2 * lookahead;; wanted *= 2) {
        while (joined.size() < wanted && position != end_ && *position != '\n') {
            const char* after = afterContinuation(position);
            if (after == position)
                joined += *after++;
            position = after;
        }
        const char* scanned = joined.c_str();
        token.kind = scanToken(scanned, rules_->isHlsl);
        if (token.is(TokenKind::Number) && rules_->isHlsl)
            scanned = endOfHlslNumber(joined.c_str(), scanned);
        length = static_cast<size_t>(scanned - joined.c_str());
        if (joined.size() < wanted || length + lookahead < wanted)
            break;
    }

    cursor_ = start;
    for (size_t taken = 0; taken < length;) {
        if (const char* after = afterContinuation(cursor_); after != cursor_) {
            checkContinuation(cursor_);
            cursor_ = after;
        } else {
            ++cursor_;
            ++taken;
        }
    }
    finishToken(token, {joined.data(), length});
}

void Lexer::skipLineComment(bool isActive) {
    for (;; ++cursor_) {
        const void* lineBreak = std::memchr(cursor_, '\n', static_cast<size_t>(end_ - cursor_));
        cursor_ = lineBreak ? static_cast<const char*>(lineBreak) : end_;
        if (!lineBreak || !rules_->hasLineContinuation || !isContinuedLine(cursor_))
            return;
        const char* nextLine = std::find_if_not(cursor_ + 1, end_, isBlank);
        if (isActive && nextLine != end_ && *nextLine != '\n' && *nextLine != '/')
            compilation_->diagnostics.report(CommentContinues, locOf(cursor_ - 1));
    }
}

void Lexer::skipBlockComment(const char* start) {
    const char* const contents = cursor_;
    while (const void* found = std::memchr(cursor_, '/', static_cast<size_t>(end_ - cursor_))) {
        const char* before = static_cast<const char*>(found);
        cursor_ = before + 1;
        while (before - contents >= 2 && before[-1] == '\n' && before[-2] == '\\')
            before -= 2;
        if (before != contents && before[-1] == '*')
            return;
    }
    cursor_ = end_;
    compilation_->diagnostics.report(UnterminatedComment, locOf(start));
}

Token Lexer::peek() const {
    Token token;
    Lexer(*this).next(token);
    return token;
}

std::string_view Lexer::headerName() {
    const char* start = std::find_if_not(cursor_, end_, isBlank);
    if (*start != '"' && *start != '<')
        return {};
    const char* close = start + 1 + std::strcspn(start + 1, *start == '"' ? "\"\n" : ">\n");
    if (*close == '\n' || *close == '\0')
        return {};
    cursor_ = close + 1;
    return {start, static_cast<size_t>(cursor_ - start)};
}

bool Lexer::skipToDirective() {
    // The end of a comment that nothing precedes in its line counts as the start of a line.
    const char* lineStart = atLineStart_ ? cursor_ : nullptr;
    const auto startsLine = [&](const char* position) {
        while (position != lineStart && position != begin_ && isBlank(position[-1]))
            --position;
        return position == lineStart || (position != begin_ && position[-1] == '\n' && !isContinuedLine(position - 1));
    };
    for (;;) {
        cursor_ += std::strcspn(cursor_, "#/\"");
        const char* const found = cursor_;
        if (found == end_)
            return false;
        if (*found == '#' && startsLine(found)) {
            atLineStart_ = true;
            return true;
        }
        if (*found == '"') {
            scanToken(cursor_, rules_->isHlsl);
        } else if (*found == '/' && found[1] == '/') {
            skipLineComment(false);
        } else if (*found == '/' && found[1] == '*') {
            cursor_ += 2;
            skipBlockComment(found);
            if (startsLine(found))
                lineStart = cursor_;
        } else {
            ++cursor_;
        }
    }
}

} // namespace kiln::front
