#include "GLSL/Parse/Parser.h"

#include <algorithm>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(CastInGlsl, "GLSL has no casts; write '{}(value)'");

/// The terminal of a word that the host calls a keyword.
Terminal versionedKeyword(std::string_view word) {
    using enum Terminal;
    static constexpr std::pair<std::string_view, Terminal> keywords[] = {
        {"layout", LayoutKeyword},       {"switch", SwitchKeyword},       {"case", CaseKeyword},
        {"default", DefaultKeyword},     {"precision", PrecisionKeyword}, {"subroutine", SubroutineKeyword},
        {"spirv_type", SpirvTypeKeyword}};
    for (const auto& [spelling, terminal] : keywords) {
        if (spelling == word)
            return terminal;
    }
    return word.starts_with("spirv_") ? SpirvKeyword : JumpKeyword;
}

/// GL_EXT_buffer_reference makes a block's name a type.
bool declaresReference(Syntax qualifiers) {
    return std::ranges::any_of(qualifiers, [](Syntax qualifier) {
        return qualifier.is(SyntaxKind::Layout) &&
               std::ranges::any_of(qualifier, [](Syntax argument) { return argument.name() == "buffer_reference"; });
    });
}

} // namespace

Terminal Parser::classify(const Token& word) {
    if (const KnownWord known = words_.get(word.name);
        known.terminal != Terminal::End && known.extensionCount == preprocessor_.extensionCount())
        return known.terminal;

    const size_t reported = compilation_.diagnostics.all().size();
    Terminal terminal = sharedKeyword(word.name.text()).value_or(Terminal::Word);
    if (terminal == Terminal::Word) {
        switch (host_.classify(word.name, word.loc)) {
        case WordClass::Identifier: break;
        case WordClass::BuiltinType: terminal = Terminal::TypeKeyword; break;
        case WordClass::Qualifier: terminal = Terminal::QualifierWord; break;
        case WordClass::Keyword: terminal = versionedKeyword(word.name.text()); break;
        }
    }
    if (compilation_.diagnostics.all().size() == reported)
        words_[word.name] = {terminal, preprocessor_.extensionCount()};
    return terminal;
}

Terminal Parser::filterWord(GrammarSymbol& symbol) {
    const Terminal previous = previous_.terminal;
    const Terminal listOwner = brackets_.back().after;
    const bool isClaimed = (listOwner == Terminal::LayoutKeyword || listOwner == Terminal::SubroutineKeyword) &&
                           (previous == Terminal::LeftParen || previous == Terminal::Comma);
    if (previous == Terminal::Dot || isClaimed)
        return Terminal::Word;

    const Terminal terminal = classify(current_.token);
    switch (terminal) {
    case Terminal::Literal: symbol = boolean(symbol.name == "true", symbol.loc); return terminal;
    case Terminal::TypeKeyword: current_.meaning = {NameKind::TypeTemplate}; return terminal;
    case Terminal::QualifierWord:
        return symbol.name == "nonuniformEXT" && peek().is(TokenKind::LeftParen) ? Terminal::Word : terminal;
    case Terminal::Word: break;
    default: return terminal;
    }
    if (const NameMeaning* meaning = names_.find(symbol.name))
        current_.meaning = *meaning;
    return current_.meaning.isType() || looksLikeType() ? Terminal::TypeWord : Terminal::Word;
}

Terminal Parser::filter(GrammarSymbol& symbol) {
    // `f(void)` is a call too, without arguments: chapter 9, function_call_header_no_parameters.
    if (previous_.terminal == Terminal::LeftParen && current_.token.isWord("void") && peek().is(TokenKind::RightParen))
        advance(symbol);
    return current_.token.is(TokenKind::Word) ? filterWord(symbol) : filterNonWord(symbol);
}

void Parser::deliver(GrammarSymbol declaration) {
    host_.declare(view(declaration));
    dropNodes();
}

GrammarSymbol Parser::cast(GrammarSymbol type, GrammarSymbol close, GrammarSymbol operand) {
    compilation_.diagnostics.report(CastInGlsl, type.loc, child(type, 1).name);
    return closedBy(node(SyntaxKind::Construct, type, {type, list(chain(operand))}), close);
}

GrammarSymbol Parser::declareType(GrammarSymbol node) {
    names_.declare(node.name, {NameKind::Type});
    return node;
}

GrammarSymbol Parser::beginBlock(GrammarSymbol qualifiers, GrammarSymbol name) {
    qualifiers = list(qualifiers);
    if (declaresReference(view(qualifiers)))
        declareType(name);
    return node(SyntaxKind::Block, name, {{}, qualifiers, {}, {}});
}

GrammarSymbol Parser::qualifierDeclaration(GrammarSymbol qualifiers, GrammarSymbol identifiers) {
    qualifiers = list(qualifiers);
    identifiers = list(identifiers);
    if (identifiers.id != 0 && declaresReference(view(qualifiers)))
        declareType(child(identifiers, 0));
    return node(SyntaxKind::Qualifiers, qualifiers, {qualifiers, identifiers});
}

GrammarSymbol Parser::beginFunction(GrammarSymbol type, GrammarSymbol name) {
    const bool isSubroutineType = std::ranges::any_of(view(type).child(0), [](Syntax qualifier) {
        return qualifier.is(SyntaxKind::Subroutine) && qualifier.size() == 0;
    });
    isSubroutineType ? declareType(name) : declareValue(name);
    names_.open();
    return node(SyntaxKind::Function, name, {{}, type, {}, {}});
}

GrammarSymbol Parser::namedIfAssignment(GrammarSymbol argument) {
    const Syntax syntax = view(argument);
    if (!syntax.is(SyntaxKind::Assign) || syntax.op() != ir::Op::Assign || !syntax.child(0).is(SyntaxKind::Identifier))
        return argument;
    return node(SyntaxKind::NamedArgument, child(argument, 0), {child(argument, 1)});
}

void parse(ir::Compilation& compilation, const Source& source, IncludeResolver& includes, SyntaxTree& tree,
           ParserHost& host) {
    Preprocessor preprocessor(compilation, source, includes, &host, &host);
    Parser parser(compilation, preprocessor, tree, host);
    kiln_glsl_parse(parser);
}

} // namespace kiln::front::glsl
