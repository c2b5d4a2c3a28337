// Decides what each of HLSL's tokens is, from the names in scope and a few tokens around it.
#include "HLSL/Parse/Parser.h"

#include <algorithm>
#include <string>

namespace kiln::front::hlsl {
namespace {

KILN_WARNING(EffectSyntaxIgnored, "effects-syntax", "ignoring this {}, which only the effects framework reads");
KILN_ERROR(BraceInitializerNeedsEquals, "an initializer list needs '=' before it");
KILN_ERROR(InvalidUnsigned, "'unsigned' can't apply to '{}'");

using enum Terminal;

constexpr std::pair<std::string_view, Terminal> keywords[] = {
    {"switch", SwitchKeyword},
    {"case", CaseKeyword},
    {"default", DefaultKeyword},
    {"class", StructKeyword},
    {"enum", EnumKeyword},
    {"cbuffer", BufferKeyword},
    {"tbuffer", BufferKeyword},
    {"typedef", TypedefKeyword},
    {"using", UsingKeyword},
    {"namespace", NamespaceKeyword},
    {"template", TemplateKeyword},
    {"typename", TypenameKeyword},
    {"sizeof", SizeofKeyword},
    {"__decltype", DecltypeKeyword},
    {"decltype", DecltypeKeyword},
    {"static_assert", AssertKeyword},
    {"_Static_assert", AssertKeyword},
    {"const", QualifierWord},
    {"static", QualifierWord},
    {"extern", QualifierWord},
    {"inline", QualifierWord},
    {"volatile", QualifierWord},
    {"uniform", QualifierWord},
    {"groupshared", QualifierWord},
    {"in", QualifierWord},
    {"out", QualifierWord},
    {"inout", QualifierWord},
    {"row_major", QualifierWord},
    {"column_major", QualifierWord},
};

/// These qualify only a word that follows them; elsewhere they are names.
constexpr std::string_view contextualQualifiers[] = {
    "precise",  "shared",      "export",  "globallycoherent", "reordercoherent", "snorm",   "unorm",     "linear",
    "centroid", "center",      "sample",  "nointerpolation",  "noperspective",   "point",   "line",      "lineadj",
    "triangle", "triangleadj", "indices", "vertices",         "primitives",      "payload", "constexpr", "signed",
};

NameMeaning meaningOfBuiltin(BuiltinName builtin) {
    constexpr NameKind kinds[] = {NameKind::Value, NameKind::Type, NameKind::TypeTemplate, NameKind::ValueTemplate};
    return {kinds[static_cast<size_t>(builtin)]};
}

/// No type is followed by one of these, so a name before it is a value that hides the type.
bool continuesValue(TokenKind kind) {
    return kind == TokenKind::Dot || (kind >= TokenKind::Plus && kind <= TokenKind::Percent) || kind > TokenKind::Equal;
}

} // namespace

Parser::KnownWord Parser::learn(ir::Name word) {
    KnownWord& known = words_[word];

    static constexpr std::pair<std::string_view, Role> specialWords[] = {
        {"unsigned", Role::Unsigned},     {"operator", Role::Operator},   {"this", Role::This},
        {"interface", Role::Interface},   {"technique", Role::Technique}, {"technique10", Role::Technique},
        {"technique11", Role::Technique}, {"Technique", Role::Technique}};
    const std::string_view text = word.text();
    const auto hasText = [&](const auto& row) { return row.first == text; };
    known.role = Role::Keyword;
    if (const std::optional<Terminal> shared = sharedKeyword(text)) {
        known.terminal = *shared;
    } else if (const auto* keyword = std::ranges::find_if(keywords, hasText); keyword != std::end(keywords)) {
        known.terminal = keyword->second;
    } else if (const auto* special = std::ranges::find_if(specialWords, hasText); special != std::end(specialWords)) {
        known.role = special->second;
    } else {
        const bool isQualifier = std::ranges::find(contextualQualifiers, text) != std::end(contextualQualifiers);
        known.role = isQualifier ? Role::Qualifier : Role::Name;
        known.builtin = host_.classify({}, word);
    }
    return known;
}

NameMeaning Parser::meaningOf(ir::Name name) {
    if (const NameMeaning* declared = names_.find(name))
        return *declared;
    const BuiltinName builtin = know(name).builtin;
    return meaningOfBuiltin(builtin == BuiltinName::None && builtinNamespace_ ? host_.classify(builtinNamespace_, name)
                                                                              : builtin);
}

NameMeaning Parser::meaningIn(NameMeaning scope, ir::Name scopeName, ir::Name name) {
    if (const NameMeaning* member = names_.findMember(scope.members, name))
        return *member;
    return scopeName && !scope.isType() ? meaningOfBuiltin(host_.classify(scopeName, name)) : NameMeaning();
}

// Whether `<` and a type come next, in a way that no comparison could.
bool Parser::comeTypeArguments() {
    if (!peek().is(TokenKind::Less) || !peek(1).is(TokenKind::Word) || !meaningOf(peek(1).name).isType())
        return false;
    const TokenKind after = peek(2).kind;
    return after == TokenKind::Greater || after == TokenKind::GreaterGreater || after == TokenKind::Comma;
}

Terminal Parser::filterName(GrammarSymbol& symbol) {
    const ir::Name name = symbol.name;
    const Terminal previous = previous_.terminal;
    const TokenKind next = peek().kind;
    NameMeaning& meaning = current_.meaning;
    if (previous == Dot && next != TokenKind::ColonColon) {
        if (next == TokenKind::Less &&
            (know(name).isMemberTemplate || name == "Load" || name == "Store" || comeTypeArguments()))
            meaning = {NameKind::ValueTemplate};
        return Word;
    }

    const bool isQualified = previous == Scope;
    meaning = isQualified ? meaningIn(qualifier_.meaning, qualifier_.token.name, name) : meaningOf(name);
    if (next == TokenKind::Less && !meaning.isTemplate() && (meaning.isType() || comeTypeArguments())) {
        // An unknown template that starts a declaration is reported as an unknown type.
        const bool isType =
            meaning.isType() || (brackets_.size() == 1 && (previous == Semicolon || previous == RightBrace ||
                                                           previous == RightBracket || previous == QualifierWord));
        if (previous != TypeKeyword)
            meaning.kind = isType ? NameKind::TypeTemplate : NameKind::ValueTemplate;
    }

    if (next != TokenKind::ColonColon &&
        (previous == StructKeyword || previous == EnumKeyword || previous == BufferKeyword ||
         previous == NamespaceKeyword || previous == TypenameKeyword || previous == TypeKeyword))
        return Word;
    if (meaning.isType() && !continuesValue(next))
        return next == TokenKind::Word ? TypeKeyword : TypeWord;
    return next == TokenKind::Word && looksLikeType() ? TypeKeyword : Word;
}

// `unsigned int3` is `uint3`, and `unsigned` alone is `uint`.
Terminal Parser::filterUnsigned(GrammarSymbol& symbol) {
    std::string name = "uint";
    if (peek().is(TokenKind::Word) && know(peek().name).builtin == BuiltinName::Type) {
        const Token type = take();
        name = type.text();
        if (const size_t position = name.find("int"); name.starts_with("int") || name.starts_with("min16int"))
            name.insert(position, "u");
        else if (position == std::string::npos)
            compilation_.diagnostics.report(InvalidUnsigned, symbol.loc, type.name);
    }
    symbol.name = current_.token.name = compilation_.names.intern(name);
    return filterName(symbol);
}

// `operator +=` becomes the one word "operator+=".
Terminal Parser::filterOperatorName(GrammarSymbol& symbol) {
    const TokenKind first = peek().kind;
    const bool isPair = (first == TokenKind::LeftParen && peek(1).is(TokenKind::RightParen)) ||
                        (first == TokenKind::LeftBracket && peek(1).is(TokenKind::RightBracket));
    if (!isPair && first < TokenKind::Plus && first != TokenKind::Comma)
        return Stray;
    std::string name = std::string("operator").append(take().text());
    if (isPair)
        name += take().text();
    symbol.name = compilation_.names.intern(name);
    if (peek().is(TokenKind::Less))
        current_.meaning = {NameKind::ValueTemplate};
    return Word;
}

Terminal Parser::filterKeyword(GrammarSymbol& symbol, Terminal terminal) {
    if (terminal == Literal)
        symbol = boolean(symbol.name == "true", symbol.loc);
    if (terminal != TemplateKeyword)
        return terminal;

    // In `object.template Load<T>`, the keyword only says what the next word is.
    if ((previous_.terminal == Dot || previous_.terminal == Scope) && peek().is(TokenKind::Word)) {
        advance(symbol);
        terminal = filterName(symbol);
    }
    if (!current_.meaning.isTemplate())
        current_.meaning.kind = NameKind::ValueTemplate;
    return terminal;
}

Terminal Parser::filterWord(GrammarSymbol& symbol) {
    const KnownWord known = know(symbol.name);
    switch (known.role) {
    case Role::Keyword: return filterKeyword(symbol, known.terminal);
    case Role::Unsigned: return filterUnsigned(symbol);
    case Role::Operator: return filterOperatorName(symbol);
    case Role::This: symbol = node(SyntaxKind::This, unnamed(symbol)); return Literal;
    case Role::Qualifier:
        if (peek().is(TokenKind::Word) && previous_.terminal != Dot && !meaningOf(symbol.name).isType() &&
            previous_.terminal != TypeKeyword)
            return QualifierWord;
        break;
    case Role::Interface:
        if (peek().is(TokenKind::Word))
            return StructKeyword;
        break;
    default: break;
    }
    return filterName(symbol);
}

void Parser::skipStates(GrammarSymbol brace) {
    const bool assignsState =
        peek().is(TokenKind::Word) && (peek(1).is(TokenKind::Equal) || peek(1).is(TokenKind::LeftBracket));
    if (assignsState || peek().is(TokenKind::RightBrace))
        compilation_.diagnostics.report(EffectSyntaxIgnored, brace.loc, "state block");
    else
        compilation_.diagnostics.report(BraceInitializerNeedsEquals, brace.loc);
    skipToClosingBrace();
}

// Drops what the current token starts, if it is `< string Name = "x"; >`, a technique, or `= sampler_state`.
bool Parser::skipEffectSyntax() {
    const Token& token = current_.token;
    const bool isGlobal = brackets_.size() == 1;
    if (isGlobal && token.is(TokenKind::Equal) && peek().isWord("sampler_state") && peek(1).is(TokenKind::LeftBrace)) {
        take();
        return true;
    }

    if (token.is(TokenKind::Less) && !previous_.meaning.isTemplate()) {
        const bool declares =
            peek().is(TokenKind::Word) && meaningOf(peek().name).isType() && peek(1).is(TokenKind::Word);
        const bool isEmpty = peek().is(TokenKind::Greater) ||
                             (isGlobal && peek().is(TokenKind::Semicolon) && previous_.terminal == Word);
        if (!declares && !isEmpty)
            return false;
        compilation_.diagnostics.report(EffectSyntaxIgnored, token.loc, "annotation");
        for (int depth = 1; depth > 0 && !peek().is(TokenKind::End);) {
            const Token skipped = take();
            depth += skipped.is(TokenKind::Less) ? 1 : skipped.is(TokenKind::Greater) ? -1 : 0;
        }
        return true;
    }

    if (isGlobal && token.is(TokenKind::Word) && know(token.name).role == Role::Technique && !names_.find(token.name) &&
        (previous_.terminal == Semicolon || previous_.terminal == RightBrace)) {
        compilation_.diagnostics.report(EffectSyntaxIgnored, token.loc, "technique");
        while (!peek().is(TokenKind::End) && !take().is(TokenKind::LeftBrace)) {
        }
        skipToClosingBrace();
        take();
        return true;
    }
    return false;
}

Terminal Parser::filter(GrammarSymbol& symbol) {
    while ((brackets_.size() == 1 || current_.token.is(TokenKind::Less)) && skipEffectSyntax())
        advance(symbol);
    if (current_.token.is(TokenKind::Word))
        return filterWord(symbol);
    if (!current_.token.is(TokenKind::ColonColon))
        return filterNonWord(symbol);
    qualifier_ = previous_;
    return previous_.terminal == Word || previous_.terminal == TypeWord || previous_.terminal == RightAngle ? Scope
                                                                                                            : Global;
}

} // namespace kiln::front::hlsl
