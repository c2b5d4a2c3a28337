// Macro replacement, as in C++20 [cpp.replace].
#include "Preprocessor/Preprocessor.h"
#include "Preprocessor/Scanner.h"

#include <algorithm>
#include <utility>

namespace kiln::front {
namespace {

KILN_ERROR(UnterminatedMacroCall, "the arguments of macro '{}' have no closing ')'");
KILN_ERROR(MacroArgumentCount, "macro '{}' takes {}{} argument{}, but has {}");
KILN_NOTE(MacroDefinedHere, "macro '{}' is defined here");
KILN_ERROR(InvalidPaste, "'##' makes '{}', which is not one token");
KILN_ADVICE(PasteIgnored, "invalid-token-paste", "'##' has no effect: '{}' is not one token");
KILN_ERROR(ExpansionTooLarge, "macros expand to more than {} tokens");

constexpr size_t maxExpandedTokens = 4'000'000;
/// Text made by # and ## counts as one token for each so many bytes.
constexpr size_t bytesPerToken = 8;

} // namespace

struct Preprocessor::Arguments {
    struct Range {
        uint32_t begin = 0;
        uint32_t end = 0;
        uint32_t expandedBegin = 0;
        uint32_t expandedEnd = 0;
        bool isExpanded = false;
    };

    std::span<const Token> operator[](size_t index) const {
        return std::span(tokens).subspan(ranges[index].begin, ranges[index].end - ranges[index].begin);
    }

    Tokens tokens;
    Tokens expanded;
    std::span<Range> ranges;
};

Preprocessor::Tokens Preprocessor::takeBuffer() {
    if (spareBuffers_.empty())
        return {};
    Tokens buffer = std::move(spareBuffers_.back());
    spareBuffers_.pop_back();
    return buffer;
}

void Preprocessor::returnBuffer(Tokens& buffer) {
    if (buffer.capacity() == 0)
        return;
    buffer.clear();
    spareBuffers_.push_back(std::move(buffer));
}

void Preprocessor::popReplay() {
    Replay& replay = replays_.back();
    if (replay.macro)
        replay.macro->isExpanding = false;
    returnBuffer(replay.storage);
    replays_.pop_back();
}

void Preprocessor::beginSequence(std::span<const Token> tokens) {
    replays_.push_back({tokens.data(), tokens.data() + tokens.size(), nullptr});
}

void Preprocessor::endSequence() {
    while (replays_.back().macro)
        popReplay();
    popReplay();
}

void Preprocessor::countTokens(size_t count, ir::SourceLoc loc) {
    expandedTokens_ += count;
    if (expandedTokens_ > maxExpandedTokens)
        diagnostics_.fatal(ExpansionTooLarge, compilation_.sources.fileLoc(loc), maxExpandedTokens);
}

bool Preprocessor::comesLeftParen() {
    for (auto replay = replays_.rbegin(); replay != replays_.rend(); ++replay) {
        if (replay->next != replay->end)
            return replay->next->is(TokenKind::LeftParen);
        if (!replay->macro)
            return false;
    }
    return lexer().peek().is(TokenKind::LeftParen);
}

// False if they never end. After a wrong count, missing arguments are empty and extra ones are dropped.
bool Preprocessor::collectArguments(const Macro& macro, const Token& name, Arguments& arguments) {
    const size_t wanted = macro.parameters.size();
    // glslang's HLSL keeps an initializer list together as one argument.
    const bool bracesNest = isHlsl() && compilation_.options.hlsl.lenient;
    size_t count = 0;
    uint32_t begin = 0;
    Token token;
    nextUnexpanded(token);
    for (int depth = 0; depth >= 0;) {
        nextUnexpanded(token);
        if (token.is(TokenKind::End)) {
            diagnostics_.report(UnterminatedMacroCall, name.loc, name.name);
            return false;
        }
        if (token.is(TokenKind::LeftParen) || (bracesNest && token.is(TokenKind::LeftBrace)))
            ++depth;
        else if (token.is(TokenKind::RightParen) || (bracesNest && token.is(TokenKind::RightBrace) && depth > 0))
            --depth;
        else if (const Macro* named = token.is(TokenKind::Word) ? findMacro(token.name) : nullptr)
            token.isPainted = token.isPainted || named->isExpanding;

        if (depth < 0 || (depth == 0 && token.is(TokenKind::Comma) && !(macro.isVariadic && count + 1 == wanted))) {
            const auto end = static_cast<uint32_t>(arguments.tokens.size());
            if (count < wanted)
                arguments.ranges[count] = {begin, end};
            begin = end;
            ++count;
        } else {
            arguments.tokens.push_back(token);
        }
    }
    countTokens(arguments.tokens.size(), name.loc);

    const bool isBare = count == 1 && arguments.tokens.empty();
    if (count == wanted || (macro.isVariadic && count + 1 == wanted) || (wanted == 0 && isBare))
        return true;
    const size_t required = wanted - (macro.isVariadic ? 1 : 0);
    diagnostics_.report(MacroArgumentCount, name.loc, name.name, macro.isVariadic ? "at least " : "", required,
                        required == 1 ? "" : "s", isBare ? 0 : count);
    diagnostics_.report(MacroDefinedHere, macro.loc, name.name);
    return true;
}

std::span<const Token> Preprocessor::expandedArgument(Arguments& arguments, size_t index) {
    const std::span<const Token> written = arguments[index];
    Arguments::Range& range = arguments.ranges[index];
    if (!range.isExpanded) {
        if (std::ranges::none_of(written, [&](const Token& t) { return t.is(TokenKind::Word) && findMacro(t.name); }))
            return written;
        const ir::NestingGuard guard(compilation_, written.front().loc);
        range.isExpanded = true;
        range.expandedBegin = static_cast<uint32_t>(arguments.expanded.size());
        beginSequence(written);
        Token token;
        for (next(token); !token.is(TokenKind::End); next(token))
            arguments.expanded.push_back(token);
        endSequence();
        range.expandedEnd = static_cast<uint32_t>(arguments.expanded.size());
    }
    return std::span(arguments.expanded).subspan(range.expandedBegin, range.expandedEnd - range.expandedBegin);
}

Token Preprocessor::stringize(std::span<const Token> tokens, ir::SourceLoc loc) {
    std::string text = "\"";
    for (const Token& token : tokens) {
        if (token.followsSpace && &token != tokens.data())
            text += ' ';
        countTokens(1 + token.text().size() / bytesPerToken, loc);
        if (token.is(TokenKind::String) && !isHlsl()) {
            text += token.text().substr(1, token.text().size() - 2);
            continue;
        }
        for (const char c : token.text()) {
            if (c == '"' || c == '\\')
                text += '\\';
            text += c;
        }
    }
    text += '"';
    return {.kind = TokenKind::String, .loc = loc, .name = compilation_.names.intern(text)};
}

void Preprocessor::paste(Tokens& result, const Token& right, ir::SourceLoc loc) {
    Token& left = result.back();
    if (left.is(TokenKind::Placemarker)) {
        const bool followsSpace = left.followsSpace;
        left = right;
        left.followsSpace = followsSpace;
        return;
    }
    const std::string text = std::string(left.text()).append(right.text());
    countTokens(text.size() / bytesPerToken, loc);
    const char* end = text.c_str();
    const TokenKind kind = scanToken(end, isHlsl());
    if (end != text.c_str() + text.size() || kind == TokenKind::End || kind >= TokenKind::LineComment) {
        // FXC allows `value.##member`, and much HLSL was written for it.
        diagnostics_.report(isHlsl() ? PasteIgnored : InvalidPaste, loc, text);
        result.push_back(right);
        return;
    }
    left = {.kind = kind, .followsSpace = left.followsSpace, .loc = loc};
    if (hasOwnSpelling(kind))
        left.name = compilation_.names.intern(text);
    lexer().checkLength(left);
}

void Preprocessor::substitute(const Macro& macro, uint32_t locShift, Arguments& arguments, Tokens& result) {
    const std::span<const Token> body = macro.body;
    bool pastes = false;
    for (size_t index = 0; index < body.size(); ++index) {
        Token token = body[index];
        token.loc.offset += locShift;
        if (token.is(TokenKind::HashHash)) {
            pastes = true;
            continue;
        }

        std::span<const Token> tokens(&token, 1);
        if (token.is(TokenKind::Hash) && macro.kind == MacroKind::Function) {
            // GLSL has no # operator of its own; glslang's expands the argument first.
            const size_t parameter = body[++index].parameter;
            token = stringize(isHlsl() ? arguments[parameter] : expandedArgument(arguments, parameter), token.loc);
            token.followsSpace = body[index - 1].followsSpace;
        } else if (token.is(TokenKind::Parameter)) {
            const bool isOperand = pastes || (index + 1 < body.size() && body[index + 1].is(TokenKind::HashHash));
            tokens = isOperand ? arguments[token.parameter] : expandedArgument(arguments, token.parameter);
            countTokens(tokens.size(), token.loc);
            // `, ## __VA_ARGS__` drops the comma when there are no such arguments, and pastes nothing.
            const bool isRest = macro.isVariadic && token.parameter + size_t{1} == macro.parameters.size();
            if (pastes && isRest && result.back().is(TokenKind::Comma)) {
                if (tokens.empty())
                    result.pop_back();
                pastes = false;
            }
            if (tokens.empty() && isOperand && !pastes)
                result.push_back({.kind = TokenKind::Placemarker, .followsSpace = token.followsSpace});
        }

        if (!tokens.empty()) {
            if (pastes) {
                paste(result, tokens.front(), token.loc);
            } else {
                result.push_back(tokens.front());
                result.back().followsSpace = token.followsSpace;
            }
            result.insert(result.end(), tokens.begin() + 1, tokens.end());
        }
        pastes = false;
    }
    if (macro.hasPasting)
        std::erase_if(result, [](const Token& token) { return token.is(TokenKind::Placemarker); });
}

// False if the name stays, or has become the one token that it stands for.
bool Preprocessor::expand(Macro& macro, Token& name) {
    if (macro.isExpanding) {
        name.isPainted = true;
        return false;
    }
    if (macro.kind == MacroKind::Pragma && comesLeftParen()) {
        handlePragmaOperator(name);
        return true;
    }
    if (macro.isPredefined()) {
        expandPredefined(macro, name);
        return false;
    }

    Arguments arguments;
    if (macro.kind == MacroKind::Function) {
        if (!comesLeftParen())
            return false;
        countTokens(macro.parameters.size(), name.loc);
        arguments = {takeBuffer(), takeBuffer(), compilation_.arena.array<Arguments::Range>(macro.parameters.size())};
        if (!collectArguments(macro, name, arguments))
            return true;
    }

    if (macro.fault)
        reportFault(macro, name);
    countTokens(macro.body.size(), name.loc);
    if (!macro.body.empty()) {
        const ir::SourceLoc first = macro.body.front().loc;
        const uint32_t size = macro.body.back().loc.offset - first.offset + 1;
        const ir::SourceLoc start = compilation_.sources.addExpansion(name.name.text(), first, size, name.loc);
        if (!start)
            countTokens(maxExpandedTokens, name.loc);

        Replay replay{macro.body.data(), macro.body.data() + macro.body.size(), &macro, start.offset - first.offset};
        if (!macro.parameters.empty() || macro.hasPasting) {
            replay.storage = takeBuffer();
            substitute(macro, std::exchange(replay.locShift, 0), arguments, replay.storage);
            replay.next = replay.storage.data();
            replay.end = replay.next + replay.storage.size();
        }
        replays_.push_back(std::move(replay));
        macro.isExpanding = true;
    }
    returnBuffer(arguments.expanded);
    returnBuffer(arguments.tokens);
    return true;
}

} // namespace kiln::front
