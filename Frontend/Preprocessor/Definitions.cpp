// #define and #undef.
#include "Preprocessor/Preprocessor.h"

#include <algorithm>

namespace kiln::front {
namespace {

KILN_ERROR(ExpectedMacroName, "expected a macro's name after '#{}'");
KILN_ERROR(ReservedMacroName, "'{}' can't be defined or undefined: {}");
KILN_WARNING(DoubleUnderscoreMacro, "reserved-macro-identifier", "'{}' is reserved, like all names that contain '__'");
KILN_ERROR(InvalidMacroParameters, "invalid parameter list: {}");
KILN_WARNING(NoSpaceAfterMacroName, "macro-name-space", "a space is missing after the macro's name");
KILN_ERROR(InvalidMacroBody, "invalid macro definition: {}");
KILN_ERROR(MacroRedefined, "macro '{}' is redefined differently");
KILN_WARNING(MacroReplaced, "macro-redefined", "macro '{}' is redefined differently");
KILN_NOTE(PreviousMacroDefinition, "the previous definition is here");

constexpr size_t maxParameters = 1024;

bool isSameDefinition(const Macro& left, const Macro& right) {
    const auto isSameToken = [](const Token& a, const Token& b) {
        return a.kind == b.kind && a.name == b.name && a.followsSpace == b.followsSpace;
    };
    return left.kind == right.kind && left.isVariadic == right.isVariadic &&
           std::ranges::equal(left.parameters, right.parameters) &&
           std::ranges::equal(left.body, right.body, isSameToken);
}

} // namespace

bool Preprocessor::readMacroName(Token& name, std::string_view directive) {
    lexer().nextInLine(name);
    if (name.is(TokenKind::Word))
        return true;
    diagnostics_.report(ExpectedMacroName, name.loc, directive);
    readLine();
    return false;
}

bool Preprocessor::checkReservedName(const Token& name) {
    const std::string_view text = name.name.text();
    if (text == "defined") {
        diagnostics_.report(ReservedMacroName, name.loc, text, "it is an operator of #if");
        return false;
    }
    if (isHlsl() || files_.back().file->role == ir::SourceRole::Preamble)
        return true;
    const bool hasPrefix = text.starts_with("GL_");
    // GL_EXT_spirv_intrinsics is for headers that implement other extensions, reserved names included.
    if ((!hasPrefix && text.find("__") == std::string_view::npos) ||
        glslHost_->isExtensionEnabled("GL_EXT_spirv_intrinsics"))
        return true;

    const Macro* existing = findMacro(name.name);
    if (hasPrefix || (existing && existing->isPredefined())) {
        const char* reason = hasPrefix ? "names that start with 'GL_' are reserved" : "it is predefined";
        diagnostics_.report(ReservedMacroName, name.loc, text, reason);
        return false;
    }
    if (version_.isEs && version_.number < 300)
        diagnostics_.reportAs(strictInGlsl(), ReservedMacroName, name.loc, text, "ESSL 1.00 reserves names with '__'");
    else
        diagnostics_.report(DoubleUnderscoreMacro, name.loc, text);
    return true;
}

// Takes the list off the front of `line`, and numbers the parameters in parameterNumbers_.
bool Preprocessor::readParameters(Macro& macro, std::span<const Token>& line) {
    ir::ArenaList<ir::Name> names;
    size_t position = 1;
    const auto accept = [&](TokenKind kind) {
        const bool matches = position < line.size() && line[position].is(kind);
        position += matches ? 1 : 0;
        return matches;
    };
    const auto fail = [&](const char* problem) {
        diagnostics_.report(InvalidMacroParameters, line[std::min(position, line.size() - 1)].loc, problem);
        return false;
    };

    macro.kind = MacroKind::Function;
    while (!accept(TokenKind::RightParen)) {
        if (!names.empty() && (macro.isVariadic || !accept(TokenKind::Comma)))
            return fail(macro.isVariadic ? "expected ')' after '...'" : "expected ',' or ')'");
        ir::Name name = accept(TokenKind::Word) ? line[position - 1].name : ir::Name();
        macro.isVariadic = accept(TokenKind::Ellipsis);
        if (!name && !macro.isVariadic)
            return fail("expected a parameter's name");
        if (!name)
            name = compilation_.names.intern("__VA_ARGS__");
        if (parameterNumbers_.get(name) != 0)
            return fail("two parameters have the same name");
        if (names.size() == maxParameters)
            return fail("it has more than 1024 parameters");
        names.push(compilation_.arena, name);
        parameterNumbers_[name] = static_cast<uint16_t>(names.size());
        macro.parameters = names.span();
    }
    line = line.subspan(position);
    return true;
}

void Preprocessor::readBody(Macro& macro, std::span<const Token> line) {
    if (line.empty())
        return;
    const std::span<Token> body = compilation_.arena.copy(line);
    const bool isFunction = macro.kind == MacroKind::Function;
    const bool hasOperators = isHlsl() || version_.number >= 130 || !rules_.checksVersion;
    const bool lacksSpace = !isFunction && !body.front().followsSpace;
    if (lacksSpace)
        diagnostics_.report(NoSpaceAfterMacroName, body.front().loc);
    body.front().followsSpace = false;

    for (size_t index = body.size(); index-- > 0;) {
        Token& token = body[index];
        const bool isLast = index + 1 == body.size();
        if (token.is(TokenKind::Word) && isFunction && parameterNumbers_.get(token.name) != 0) {
            token.kind = TokenKind::Parameter;
            token.parameter = static_cast<uint16_t>(parameterNumbers_.get(token.name) - 1);
        } else if (token.is(TokenKind::Hash) && (isFunction || !isHlsl())) {
            if (isLast || !body[index + 1].is(TokenKind::Parameter))
                return rejectBody(macro, token, "'#' must be followed by a parameter", !lacksSpace);
            if (!hasOperators)
                return rejectBody(macro, token, "'#' needs GLSL 1.30 or ESSL 3.00", true);
        } else if (token.is(TokenKind::HashHash)) {
            // glslang accepts this in a macro that is never used.
            if (index == 0 || isLast)
                return rejectBody(macro, token, "'##' needs a token on each side", isHlsl());
            if (!hasOperators)
                return rejectBody(macro, token, "'##' needs GLSL 1.30 or ESSL 3.00", false);
            macro.hasPasting = true;
        }
    }
    macro.body = body;
}

// The macro is defined all the same, as empty, so that its uses bring no more errors than they must.
void Preprocessor::rejectBody(Macro& macro, const Token& token, const char* fault, bool reportsNow) {
    if (reportsNow)
        diagnostics_.report(InvalidMacroBody, token.loc, fault);
    else
        macro.fault = fault;
}

void Preprocessor::reportFault(const Macro& macro, const Token& use) {
    diagnostics_.report(InvalidMacroBody, use.loc, macro.fault);
}

void Preprocessor::handleDefine() {
    Token name;
    if (!readMacroName(name, "define"))
        return;
    std::span<const Token> line = readLine();
    if (!checkReservedName(name))
        return;

    Macro* macro = compilation_.arena.make<Macro>();
    macro->loc = name.loc;
    const bool hasParameters = !line.empty() && line[0].is(TokenKind::LeftParen) && !line[0].followsSpace;
    if (!hasParameters || readParameters(*macro, line))
        readBody(*macro, line);
    for (const ir::Name parameter : macro->parameters)
        parameterNumbers_[parameter] = 0;

    // A header that implements an extension defines its macro, whether Kiln has the extension or not.
    const Macro* previous = findMacro(name.name);
    if (previous && !previous->fault && !isSameDefinition(*previous, *macro) &&
        (isHlsl() || !previous->isPredefined())) {
        diagnostics_.report(isHlsl() ? MacroReplaced : MacroRedefined, name.loc, name.name);
        if (previous->loc)
            diagnostics_.report(PreviousMacroDefinition, previous->loc);
    }
    macros_[name.name] = macro;
}

void Preprocessor::handleUndef() {
    Token name;
    if (!readMacroName(name, "undef"))
        return;
    if (checkReservedName(name))
        macros_[name.name] = &noMacro_;
    finishLine("undef");
}

} // namespace kiln::front
