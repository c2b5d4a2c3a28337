#include "HLSL/Parse/Parser.h"

#include <utility>

namespace kiln::front::hlsl {

using enum SyntaxKind;

// What an Identifier or TypeName means, where it has just been parsed.
NameMeaning Parser::resolve(Syntax name) {
    const Syntax scope = name.child(0);
    if (!name.is(Identifier) && !name.is(TypeName) && !name.is(Struct))
        return {};
    if (name.is(Struct) || !scope || scope.is(GlobalScope))
        return name.name() ? meaningOf(name.name()) : NameMeaning();
    const ir::NestingGuard guard(compilation_, name.loc());
    return meaningIn(resolve(scope), scope.name(), name.name());
}

void Parser::deliver(GrammarSymbol declaration) {
    const Syntax syntax = view(declaration);
    const bool isKept =
        std::exchange(isCheckedLater_, false) || syntax.is(Namespace) || syntax.is(Block) || syntax.is(Attributed);
    if (!isKept && syntax.is(Function) && syntax.child(3))
        withChild(declaration, 3, moveToSpareNode(child(declaration, 3)));
    host_.declare(syntax);
    isKept ? keepNodes() : dropNodes();
}

GrammarSymbol Parser::defaultArgument(GrammarSymbol value) {
    isCheckedLater_ = true;
    return value;
}

GrammarSymbol Parser::declarator(GrammarSymbol identifier, GrammarSymbol sizes, GrammarSymbol annotations,
                                 GrammarSymbol initializer) {
    const GrammarSymbol scope = child(identifier, 0);
    if (scope.id == 0)
        declareValue(identifier);
    return node(Declarator, identifier, {list(sizes), initializer, list(annotations), scope, child(identifier, 1)});
}

GrammarSymbol Parser::annotation(GrammarSymbol expression) {
    const auto isPlainName = [](Syntax syntax) {
        return syntax.is(Identifier) && !syntax.child(0) && !syntax.child(1);
    };
    const Syntax syntax = view(expression);
    if (isPlainName(syntax))
        return node(Semantic, expression);
    if (!syntax.is(Call) || !isPlainName(syntax.child(0)))
        return node(BitWidth, unnamed(expression), {expression});
    GrammarSymbol arguments;
    for (const Syntax argument : syntax.child(1))
        arguments = append(arguments, symbolOf(argument));
    return spread(Annotation, child(expression, 0), arguments);
}

GrammarSymbol Parser::padding(GrammarSymbol type, GrammarSymbol width) {
    const GrammarSymbol annotations = list(chain(node(BitWidth, unnamed(width), {width})));
    return variables(type, chain(node(Declarator, type, {{}, {}, annotations})));
}

GrammarSymbol Parser::buffer(GrammarSymbol qualifiers, GrammarSymbol keyword, GrammarSymbol name,
                             GrammarSymbol annotations) {
    qualifiers = list(append(qualifiers, node(Qualifier, keyword)));
    return node(Block, name.name ? name : unnamed(keyword), {{}, qualifiers, {}, {}, list(annotations)});
}

GrammarSymbol Parser::alias(GrammarSymbol keyword, GrammarSymbol type, GrammarSymbol declarators) {
    declarators = list(declarators);
    MemberNames* members = resolve(view(type).child(1)).members;
    for (const Syntax declarator : view(declarators))
        names_.declare(declarator.name(), {NameKind::Type, members});
    return node(Typedef, unnamed(keyword), {{}, type, declarators});
}

GrammarSymbol Parser::enumeration(GrammarSymbol name, bool isScoped) {
    names_.declare(name.name, {NameKind::Type});
    return withDetail(node(Enum, name, {{}, {}}), isScoped);
}

GrammarSymbol Parser::record(GrammarSymbol keyword, GrammarSymbol attributes, GrammarSymbol identifier) {
    const RecordKeyword kind = keyword.name == "struct"  ? RecordKeyword::Struct
                               : keyword.name == "class" ? RecordKeyword::Class
                                                         : RecordKeyword::Interface;
    const GrammarSymbol at = identifier.name ? identifier : unnamed(keyword);
    return withDetail(node(Struct, at, {{}, {}, child(identifier, 1), list(attributes)}), kind);
}

GrammarSymbol Parser::mentionRecord(GrammarSymbol record) {
    if (!meaningOf(record.name).isType())
        names_.declareWithMembers(record.name, NameKind::Type);
    return record;
}

GrammarSymbol Parser::beginRecord(GrammarSymbol record, GrammarSymbol bases) {
    isCheckedLater_ = true;
    bases = list(bases);
    names_.openMembers(names_.declareWithMembers(record.name, NameKind::Type));
    for (const Syntax base : view(bases))
        names_.import(resolve(base).members);
    return withChild(record, 1, bases);
}

GrammarSymbol Parser::endRecord(GrammarSymbol record, GrammarSymbol members) {
    names_.closeInnermost();
    return withChild(record, 0, spread(List, unnamed(record), members));
}

GrammarSymbol Parser::beginFunction(GrammarSymbol type, GrammarSymbol identifier) {
    const GrammarSymbol scope = child(identifier, 0);
    if (names_.inTemplateHead()) {
        know(identifier.name);
        words_[identifier.name].isMemberTemplate = true;
    }
    // An overload of a function template doesn't hide it.
    if (scope.id == 0 && (names_.inTemplateHead() || meaningOf(identifier.name).kind != NameKind::ValueTemplate))
        declareValue(identifier);
    isCheckedLater_ = isCheckedLater_ || scope.id != 0;
    names_.open();
    names_.import(resolve(view(scope)).members);
    return node(Function, identifier, {{}, type, {}, {}, {}, scope, child(identifier, 1), {}});
}

GrammarSymbol Parser::withResultSizes(GrammarSymbol function, GrammarSymbol sizes) {
    withPrefix(child(function, 1), sizes, 2);
    return function;
}

GrammarSymbol Parser::signature(GrammarSymbol function, GrammarSymbol parameters, GrammarSymbol qualifiers,
                                GrammarSymbol annotations) {
    withChild(function, 2, parameterList(parameters));
    withChild(function, 4, list(annotations));
    return withChild(function, 7, list(qualifiers));
}

void Parser::noteUsedNamespace(ir::Name name) {
    if (name == "vk")
        builtinNamespace_ = name;
}

GrammarSymbol Parser::beginNamespace(GrammarSymbol name) {
    noteUsedNamespace(name.name);
    // What an unnamed namespace declares is visible around it, so it needs no scope here.
    if (!name.name)
        return unnamed(name);
    return {name.loc, names_.openMembers(names_.declareWithMembers(name.name, NameKind::Namespace)), name.name};
}

GrammarSymbol Parser::endNamespace(GrammarSymbol opened, GrammarSymbol declarations) {
    if (opened.name)
        names_.close(opened.id);
    return spread(Namespace, opened, declarations);
}

GrammarSymbol Parser::useNamespace(GrammarSymbol keyword, GrammarSymbol identifier) {
    noteUsedNamespace(identifier.name);
    names_.import(resolve(view(identifier)).members);
    return node(UsingNamespace, unnamed(keyword), {identifier});
}

GrammarSymbol Parser::useName(GrammarSymbol keyword, GrammarSymbol name) {
    names_.declare(name.name, resolve(view(name)));
    return node(UsingName, unnamed(keyword), {name});
}

GrammarSymbol Parser::beginTemplate(GrammarSymbol keyword) {
    isCheckedLater_ = true;
    return {keyword.loc, names_.openTemplate()};
}

GrammarSymbol Parser::templateParameter(GrammarSymbol start, GrammarSymbol type, GrammarSymbol name,
                                        GrammarSymbol defaultValue) {
    names_.declareTemplateParameter(name.name, type.id != 0 ? NameKind::Value : NameKind::Type);
    return node(TemplateParameter, name.name ? name : unnamed(start), {type, defaultValue});
}

void parse(ir::Compilation& compilation, const Source& source, IncludeResolver& includes, SyntaxTree& tree,
           ParserHost& host) {
    Preprocessor preprocessor(compilation, source, includes, &host, nullptr);
    Parser parser(compilation, preprocessor, tree, host);
    kiln_hlsl_parse(parser);
}

} // namespace kiln::front::hlsl
