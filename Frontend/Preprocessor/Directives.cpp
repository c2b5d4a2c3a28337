// Dispatch of directives, and the small ones: #line, #pragma, #error.
#include "Preprocessor/Literals.h"
#include "Preprocessor/Preprocessor.h"

#include <algorithm>
#include <utility>

namespace kiln::front {
namespace {

KILN_ERROR(UnknownDirective, "unknown directive '#{}'");
KILN_ERROR(ExtraTokens, "unexpected '{}' at the end of the #{} directive");
KILN_WARNING(ExtraTokensIgnored, "extra-tokens", "ignoring '{}' at the end of the #{} directive");
KILN_ERROR(ErrorDirective, "#error {}");
KILN_WARNING(WarningDirective, "#warnings", "#warning {}");
KILN_ADVICE(PragmaMessage, "#pragma-messages", "{}");
KILN_WARNING(MalformedPragma, "ignored-pragmas", "ignoring this pragma: expected {}");
KILN_ERROR(LineNameNeedsExtension,
           "a file name in #line needs '#extension GL_GOOGLE_cpp_style_line_directive : require'");

/// The `x` of `name(x)`, or null.
const Token* soleArgument(std::span<const Token> tokens) {
    const bool matches =
        tokens.size() >= 4 && tokens[1].is(TokenKind::LeftParen) && tokens[3].is(TokenKind::RightParen);
    return matches ? &tokens[2] : nullptr;
}

bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase) {
    return std::ranges::equal(text, lowerCase, [](char c, char lower) { return c == lower || (c | 0x20) == lower; });
}

} // namespace

Preprocessor::Directive Preprocessor::directiveNamed(const Token& name) {
    static constexpr std::string_view names[] = {"if",     "ifdef",  "ifndef",  "elif",    "else",
                                                 "endif",  "define", "undef",   "include", "line",
                                                 "pragma", "error",  "warning", "version", "extension"};
    static_assert(std::size(names) == static_cast<size_t>(Directive::Unknown));
    return static_cast<Directive>(std::ranges::find(names, name.name.text()) - std::begin(names));
}

// The rest of the directive's tokens, valid until the next call.
std::span<const Token> Preprocessor::readLine() {
    line_.clear();
    Token token;
    for (lexer().nextInLine(token); !token.is(TokenKind::End); lexer().nextInLine(token))
        line_.push_back(token);
    return line_;
}

void Preprocessor::expectLineEnd(const Token& token, std::string_view directive) {
    if (token.is(TokenKind::End))
        return;
    const bool isError = strictInGlsl() == ir::Severity::Error || directive == "if" || directive == "elif";
    diagnostics_.report(isError ? ExtraTokens : ExtraTokensIgnored, token.loc, token.text(), directive);
}

void Preprocessor::finishLine(std::string_view directive) {
    if (!readLine().empty())
        expectLineEnd(line_.front(), directive);
}

void Preprocessor::handleDirective(ir::SourceLoc hash) {
    Token name;
    lexer().nextInLine(name);
    if (name.is(TokenKind::End))
        return;
    if (name.is(TokenKind::Number) && isHlsl())
        return handleLineMarker(hash, name);
    Directive directive = directiveNamed(name);
    if (isHlsl() ? directive > Directive::Warning : directive == Directive::Warning)
        directive = Directive::Unknown;

    switch (directive) {
    case Directive::Define: return handleDefine();
    case Directive::Undef: return handleUndef();
    case Directive::Include: return handleInclude(hash);
    case Directive::Line: return handleLine(hash, readLine());
    case Directive::Pragma: return handlePragma(readLine(), hash);
    case Directive::Version: return handleVersion(hash);
    case Directive::Extension: return handleExtension(hash);
    case Directive::Error: diagnostics_.report(ErrorDirective, name.loc, spell(readLine())); return;
    case Directive::Warning: diagnostics_.report(WarningDirective, name.loc, spell(readLine())); return;
    case Directive::Unknown:
        diagnostics_.report(UnknownDirective, name.loc, name.text());
        readLine();
        return;
    default: return handleConditional(directive, hash);
    }
}

// `# 12 "file" flags`, which C preprocessors write for #line.
void Preprocessor::handleLineMarker(ir::SourceLoc hash, const Token& number) {
    Tokens tokens{number};
    if (!readLine().empty())
        tokens.push_back(line_.front());
    handleLine(hash, tokens);
}

void Preprocessor::handleLine(ir::SourceLoc hash, std::span<const Token> tokens) {
    const ir::PresumedLoc current = compilation_.sources.presumed(hash);
    ir::LineDirective directive{.stringNumber = current.stringNumber, .file = current.file, .isNamed = current.isNamed};
    Token token;
    beginSequence(tokens);
    next(token);
    const std::optional<int64_t> line = evaluate(token);
    std::string text = "#line " + std::to_string(line.value_or(0));
    bool isValid = line.has_value();
    if (isValid && token.is(TokenKind::String)) {
        if (!hasFileNames(true))
            diagnostics_.report(LineNameNeedsExtension, token.loc);
        // Tools write Windows paths here without escaping their backslashes.
        directive.file = token.text().substr(1, token.text().size() - 2);
        directive.isNamed = true;
        text.append(" ").append(token.text());
        next(token);
    } else if (isValid && !token.is(TokenKind::End)) {
        const std::optional<int64_t> stringNumber = evaluate(token);
        isValid = stringNumber.has_value();
        directive.stringNumber = static_cast<int>(stringNumber.value_or(0));
        directive.isNamed = false;
        text.append(" ").append(std::to_string(directive.stringNumber));
    }
    if (isValid)
        expectLineEnd(token, "line");
    endSequence();

    ir::SourceFile& file = *files_.back().file;
    directive.from = {lexer().loc().offset + 1};
    if (!line || directive.from.offset > file.start.offset + file.text.size())
        return;
    // Before GLSL 3.30, the number is that of the directive's own line.
    const bool numbersItself = !isHlsl() && !version_.isEs && version_.number < 330;
    directive.line = static_cast<int>(static_cast<uint32_t>(*line) + (numbersItself ? 1 : 0));
    compilation_.sources.addLineDirective(file, directive);
    if (observer_)
        observer_->renumber(hash, text, directive.from);
}

bool Preprocessor::handleHlslPragma(std::span<const Token> tokens, ir::SourceLoc loc) {
    const std::string_view name = tokens[0].text();
    const Token* argument = soleArgument(tokens);
    if (name == "message") {
        diagnostics_.report(PragmaMessage, loc, argument ? argument->text() : spell(tokens.subspan(1)));
    } else if (equalsIgnoringCase(name, "pack_matrix")) {
        if (argument && equalsIgnoringCase(argument->text(), "row_major"))
            matrixPacking_ = MatrixPacking::RowMajor;
        else if (argument && equalsIgnoringCase(argument->text(), "column_major"))
            matrixPacking_ = MatrixPacking::ColumnMajor;
        else
            diagnostics_.report(MalformedPragma, loc, "'(row_major)' or '(column_major)'");
    } else if (name != "push_macro" && name != "pop_macro") {
        return false;
    } else if (!argument || !argument->is(TokenKind::String) || argument->text().size() == 2) {
        diagnostics_.report(MalformedPragma, loc, "a macro's name as a string in parentheses");
    } else {
        const ir::Name macro = compilation_.names.intern(readString(*argument, diagnostics_));
        ir::ArenaList<Macro*>& stack = pushedMacros_[macro];
        if (name == "push_macro") {
            stack.push(compilation_.arena, macros_.get(macro));
        } else if (!stack.empty()) {
            macros_[macro] = stack.back();
            stack.truncate(stack.size() - 1);
        }
    }
    return true;
}

void Preprocessor::handlePragma(std::span<const Token> tokens, ir::SourceLoc loc) {
    if (tokens.empty())
        return;
    if (tokens[0].isWord("once")) {
        if (Header* header = files_.back().header)
            header->isOnce = true;
        return;
    }
    if (observer_)
        observer_->keepDirective(loc, "#pragma " + spell(tokens));
    if (!(isHlsl() && handleHlslPragma(tokens, loc)) && host_)
        host_->pragma(tokens, loc);
}

void Preprocessor::handlePragmaOperator(const Token& name) {
    const Token string = readOperand(name, TokenKind::String);
    if (string.is(TokenKind::End))
        return;
    const std::string_view text = compilation_.sources.decode(readString(string, diagnostics_));
    countTokens(text.size(), name.loc);
    enterFile("<_Pragma>", text, ir::SourceRole::Preamble, name.loc, nullptr);
    // The operator may stand in a directive, whose tokens line_ still holds.
    Tokens outerLine = std::exchange(line_, {});
    readLine();
    const Tokens tokens = std::exchange(line_, std::move(outerLine));
    files_.pop_back();
    handlePragma(tokens, name.loc);
}

} // namespace kiln::front
