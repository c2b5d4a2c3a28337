// Reporting syntax errors, and recovering from them. Recovery works on the tokens: it either supplies a missing
// semicolon, or skips to the end of the statement. Then the grammar gets Resync and a semicolon.
#include "Syntax/Parser.h"

#include <string>

namespace kiln::front {
namespace {

KILN_ERROR(MissingSemicolon, "expected ';' after '{}'");
KILN_ERROR(SyntaxError, "expected {}, but found {}");
KILN_NOTE(BracketOpensHere, "to match this '{}'");
KILN_ERROR(SyntaxTooDeep, "the source is nested too deeply");

bool has(const Parser::TerminalSet& set, Terminal terminal) { return set[static_cast<size_t>(terminal)]; }

std::string describe(const Parser::TerminalSet& expected) {
    using enum Terminal;
    static constexpr std::pair<Terminal, std::string_view> constructs[] = {
        {IfKeyword, "a statement"},     {Literal, "an expression"}, {End, "a declaration"},
        {TypeKeyword, "a type"},        {Word, "a name"},           {TypeWord, "a type"},
        {QualifierWord, "a qualifier"}, {WhileKeyword, "'while'"}};
    for (const auto& [terminal, text] : constructs) {
        if (has(expected, terminal))
            return terminal == TypeKeyword && has(expected, RightBrace) ? "a member or '}'" : std::string(text);
    }

    static constexpr std::pair<Terminal, char> punctuation[] = {
        {Comma, ','},      {Semicolon, ';'},  {RightParen, ')'}, {RightBracket, ']'},
        {RightBrace, '}'}, {RightAngle, '>'}, {LeftBrace, '{'},  {Colon, ':'},
        {LeftParen, '('},  {Equal, '='},      {LeftAngle, '<'},  {LeftBracket, '['}};
    std::string text;
    for (const auto& [terminal, character] : punctuation) {
        if (!has(expected, terminal))
            continue;
        const bool isSecond = !text.empty();
        text.append(isSecond ? " or '" : "'").append(1, character).append("'");
        if (isSecond)
            break;
    }
    return text;
}

} // namespace

void Parser::reportExpected(const TerminalSet& expected) {
    // Only as a scope could the name before have started a declaration.
    const bool needsScope = has(expected, Terminal::Scope) && expected.count() == 1;
    const Given& given = needsScope ? previous_ : current_;
    const Token& token = given.token;
    const bool lacksBrace = token.is(TokenKind::End) && has(expected, Terminal::RightBrace);
    std::string found = "the end of the file";
    if (!token.is(TokenKind::End)) {
        const bool isReserved = isKeyword(given.terminal) || given.terminal == Terminal::QualifierWord;
        const char* what = isReserved ? "the keyword '" : given.meaning.isType() ? "the type '" : "'";
        found = std::string(what).append(token.text()).append("'");
    }
    compilation_.diagnostics.report(SyntaxError, token.loc,
                                    needsScope   ? "a type"
                                    : lacksBrace ? "'}'"
                                                 : describe(expected),
                                    found);

    static constexpr std::pair<Terminal, std::string_view> closers[] = {{Terminal::RightBrace, "{"},
                                                                        {Terminal::RightBrace, "{"},
                                                                        {Terminal::RightParen, "("},
                                                                        {Terminal::RightBracket, "["},
                                                                        {Terminal::RightAngle, "<"}};
    const Bracket& bracket = brackets_.back();
    const auto& [closer, opener] = closers[static_cast<size_t>(bracket.kind)];
    if (bracket.loc && has(expected, closer) && (bracket.kind != BracketKind::Block || token.is(TokenKind::End)))
        compilation_.diagnostics.report(BracketOpensHere, bracket.loc, opener);
}

// Stops before the statement's semicolon, before the brace that closes its block, or after a block of its own.
void Parser::skipStatement() {
    int openInitializers = 0;
    for (; brackets_.back().kind != BracketKind::Block; brackets_.pop_back())
        openInitializers += brackets_.back().kind == BracketKind::Initializer ? 1 : 0;

    for (;; take()) {
        const TokenKind kind = peek().kind;
        if (kind == TokenKind::End || kind == TokenKind::Semicolon)
            return;
        if (kind == TokenKind::RightBrace && openInitializers-- == 0) {
            if (brackets_.size() == 1)
                take();
            return;
        }
        if (kind == TokenKind::LeftBrace) {
            take();
            skipToClosingBrace();
            const Token& after = peek(1);
            if (openInitializers == 0 && after.startsLine && !after.isWord("else")) {
                take();
                return;
            }
        }
    }
}

void Parser::syntaxError(const TerminalSet& expected) {
    const ir::SourceManager& sources = compilation_.sources;
    const Token token = current_.token;
    const auto onSameLine = [&](ir::SourceLoc a, ir::SourceLoc b) {
        return sources.fileOf(a) == sources.fileOf(b) && sources.physicalLine(a) == sources.physicalLine(b);
    };
    errorsAtSameLoc_ = token.loc == lastErrorLoc_ ? errorsAtSameLoc_ + 1 : 0;
    if (errorsAtSameLoc_ > 2)
        throw ir::CompilationAborted{};

    const bool endsStatement = token.is(TokenKind::RightBrace) || token.is(TokenKind::End) ||
                               (token.is(TokenKind::Word) && !onSameLine(token.loc, previous_.token.loc));
    const bool isBetweenStatements = has(expected, Terminal::End) || has(expected, Terminal::RightBrace) ||
                                     has(expected, Terminal::IfKeyword) || previous_.terminal == Terminal::Semicolon;
    const bool lacksSemicolon = errorsAtSameLoc_ == 0 && endsStatement && has(expected, Terminal::Semicolon) &&
                                !isBetweenStatements && brackets_.back().kind == BracketKind::Block;
    // A second error in one line is most likely an echo of the first.
    if (errorsAtSameLoc_ == 0 && !onSameLine(token.loc, lastReportLoc_)) {
        lastReportLoc_ = lacksSemicolon ? previous_.token.loc : token.loc;
        const ir::SourceLoc last = sources.fileLoc(previous_.token.loc);
        if (lacksSemicolon)
            compilation_.diagnostics.report(MissingSemicolon,
                                            {last.offset + static_cast<uint32_t>(sources.tokenText(last).size())},
                                            sources.tokenText(last));
        else
            reportExpected(expected);
    }
    lastErrorLoc_ = token.loc;

    recovery_ = lacksSemicolon ? Recovery::Insert : Recovery::Skip;
    if (errorsAtSameLoc_ < 2)
        putBack(token);
    if (!lacksSemicolon)
        skipStatement();
    if (!peek().is(TokenKind::Semicolon))
        putBack({.kind = TokenKind::Semicolon, .loc = peek().loc});
}

void Parser::stackOverflow() { compilation_.diagnostics.fatal(SyntaxTooDeep, current_.token.loc); }

} // namespace kiln::front
