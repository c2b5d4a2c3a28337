#include "Check/Lookup.h"
#include "HLSL/Declarations/Declarations.h"
#include "HLSL/Declarations/Functions.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Names.h"
#include "HLSL/Templates/Deduction.h"
#include "HLSL/Templates/Templates.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(TemplateNotAllowed, "templates {}");
KILN_ERROR(NoTemplateToSpecialize, "no template named '{}' matches this specialization or definition");
KILN_ERROR(SpecializedAfterUse, "'{}' is specialized after it has been instantiated");

/// The parts of a template's declaration that say what it declares.
struct Head {
    Template::Kind kind;
    Syntax named;     ///< the node that has the name
    Syntax scope;     ///< of a member that is defined outside its struct
    Syntax arguments; ///< of a specialization
    bool isDefinition;
};

Head headOf(Syntax declaration) {
    while (declaration.is(SyntaxKind::Template))
        declaration = declaration.child(1);
    if (declaration.is(SyntaxKind::Function))
        return {Template::Kind::Function, declaration, declaration.child(5), declaration.child(6),
                bool(declaration.child(3))};
    const Syntax declarator = declaration.child(2).child(0);
    if (declaration.is(SyntaxKind::Typedef))
        return {Template::Kind::Alias, declarator, {}, {}, true};
    if (declarator)
        return {Template::Kind::Variable, declarator, declarator.child(3), declarator.child(4), true};
    const Syntax specifier = declaration.child(1).child(1);
    return {Template::Kind::Struct,
            specifier.is(SyntaxKind::Struct) ? specifier : Syntax(),
            {},
            specifier.child(2),
            bool(specifier.child(0))};
}

Template* templateOf(const Symbol* symbol) {
    const Entity* entity = entityOf(symbol, Entity::Kind::Template);
    return entity ? entity->pattern : nullptr;
}

Template* makeTemplate(Context& context, const Head& head, const TemplateSyntax& syntax) {
    return context.arena.make<Template>(head.kind, head.named.name(), context.openRecord, syntax,
                                        head.isDefinition ? syntax : TemplateSyntax());
}

/// Whether two function templates' parameters are written alike, whatever the template parameters are called.
bool areWrittenAlike(const TemplateSyntax& left, const TemplateSyntax& right) {
    const auto isAlike = [&](Syntax first, Syntax second) {
        const Name firstName = first.child(1).child(1).name();
        const Name secondName = second.child(1).child(1).name();
        const std::optional<uint32_t> position = findParameter(left.parameters, firstName);
        return position == findParameter(right.parameters, secondName) && (position || firstName == secondName);
    };
    const Syntax firstList = left.declaration.child(2);
    const Syntax secondList = right.declaration.child(2);
    return left.parameters.size() == right.parameters.size() &&
           std::equal(firstList.begin(), firstList.end(), secondList.begin(), secondList.end(), isAlike);
}

void redefineInstance(Context& context, Function& instance, Syntax declaration, Scope* scope) {
    const Detour detour(context, scope);
    const Function* definition = makeFunction(context, declaration, infoOf(instance).owner);
    if (writtenParameters(*definition).size() == writtenParameters(instance).size())
        adoptDefinition(instance, *definition);
}

/// Gives a function template that was only declared its body.
bool defineDeclaredFunction(Context& context, const Entity* overloads, const TemplateSyntax& syntax) {
    for (const Overload& overload : overloads ? overloads->overloads.span() : std::span<Overload>()) {
        Template* pattern = overload.pattern;
        if (!pattern || pattern->definition.declaration || !areWrittenAlike(pattern->first, syntax))
            continue;
        if (!syntax.declaration.child(3))
            return true;
        pattern->definition = syntax;
        for (const TemplateInstance* instance : pattern->instances.span())
            if (instance->function && !instance->isSpecialized)
                redefineInstance(context, *instance->function, syntax.declaration,
                                 bindParameters(context, syntax, instance->arguments));
        return true;
    }
    return false;
}

/// `template<> float f<float>(float x) {...}`
bool specializeFunction(Context& context, const Entity* overloads, const Head& head, Record* owner) {
    const Function* definition = makeFunction(context, head.named, owner);
    std::vector<const Type*> types;
    for (const Variable* parameter : writtenParameters(*definition))
        types.push_back(parameter->type);
    const TemplateArguments arguments = checkTemplateArguments(context, head.arguments);
    for (const Overload& overload : overloads ? overloads->overloads.span() : std::span<Overload>()) {
        Function* function =
            overload.pattern ? deduceFunction(context, *overload.pattern, arguments, types, head.named.loc()) : nullptr;
        if (!function || !haveSameParameters(*function, *definition))
            continue;
        if (infoOf(*function).isChecked)
            context.diagnostics.report(SpecializedAfterUse, head.named.loc(), function->name);
        for (TemplateInstance* instance : overload.pattern->instances)
            instance->isSpecialized |= instance->function == function;
        adoptDefinition(*function, *definition);
        return true;
    }
    return false;
}

void declareFunctionTemplate(Context& context, const Head& head, TemplateSyntax syntax) {
    const NamedScope named =
        head.scope ? resolveScope(context, head.scope) : NamedScope{context.scopes.current(), context.openRecord};
    if (!named.scope)
        return;
    if (head.scope)
        syntax.scope = scopeWithMembersOf(context, named.scope);
    const Name name = head.named.name();
    const Entity* overloads = entityOf(context.scopes.findIn(named.scope, name), Entity::Kind::Overloads);
    if (syntax.parameters.size() == 0) {
        const bool hasTemplates = overloads && std::ranges::any_of(overloads->overloads, [](const Overload& overload) {
                                      return overload.pattern != nullptr;
                                  });
        if (head.scope && !hasTemplates) {
            // One method of one instance of a struct template.
            declare(context, syntax.declaration);
            return;
        }
        const ScopeSwitch inside(context, syntax.scope);
        if (!specializeFunction(context, overloads, head, named.record))
            context.diagnostics.report(NoTemplateToSpecialize, head.named.loc(), name);
    } else if (!defineDeclaredFunction(context, overloads, syntax)) {
        if (head.scope || head.arguments)
            context.diagnostics.report(NoTemplateToSpecialize, head.named.loc(), name);
        else
            addOverload(context, name, head.named.loc(), {nullptr, makeTemplate(context, head, syntax)});
    }
}

/// `template<typename T> void S<T>::f() {...}` is declared again for each instance of S.
void declareOutOfLineMember(Context& context, const Head& head, const TemplateSyntax& syntax) {
    Syntax owner = head.scope;
    while (owner.child(0) && !owner.child(1))
        owner = owner.child(0);
    Template* pattern = templateOf(findName(context, owner).symbol);
    if (!pattern) {
        context.diagnostics.report(NoTemplateToSpecialize, owner.loc(), owner.name());
        return;
    }
    pattern->outOfLineMembers.push(context.arena, {syntax, owner.child(1)});
    for (const TemplateInstance* instance : pattern->instances.span())
        if (instance->type && recordOf(instance->type)->isStarted)
            instantiateOutOfLineMember(context, pattern->outOfLineMembers.back(), *instance);
}

bool hasTemplateArguments(Syntax scope) {
    for (; scope; scope = scope.child(0))
        if (scope.child(1))
            return true;
    return false;
}

void declareNamedTemplate(Context& context, const Head& head, const TemplateSyntax& syntax) {
    const Name name = head.named.name();
    Template* pattern =
        templateOf(head.arguments ? context.scopes.find(name) : context.scopes.findIn(syntax.scope, name));
    if (head.arguments && pattern && pattern->kind == head.kind) {
        if (head.isDefinition)
            pattern->specializations.push(context.arena, {syntax, head.arguments});
    } else if (head.arguments) {
        context.diagnostics.report(NoTemplateToSpecialize, head.named.loc(), name);
    } else if (pattern && pattern->kind == head.kind && pattern->first.parameters.size() == syntax.parameters.size() &&
               !(head.isDefinition && pattern->definition.declaration)) {
        if (head.isDefinition)
            pattern->definition = syntax;
    } else {
        declareEntity(context, {.kind = SymbolKind::Other, .name = name, .loc = head.named.loc()},
                      {.kind = Entity::Kind::Template, .pattern = makeTemplate(context, head, syntax)});
    }
}

} // namespace

void declareTemplate(Context& context, Syntax declaration) {
    const TemplateSyntax syntax{declaration.child(0), declaration.child(1), context.scopes.current()};
    if (syntax.declaration.is(SyntaxKind::Error))
        return;
    const Head head = headOf(syntax.declaration);
    if (!context.isAtLeast(2021) && !context.hlsl.lenient)
        context.diagnostics.report(TemplateNotAllowed, declaration.loc(), "need HLSL 2021; pass -HV 2021");
    if (context.current.function || !head.named.name())
        context.diagnostics.report(TemplateNotAllowed, declaration.loc(),
                                   "declare a named function, struct, alias or variable, outside functions");
    else if (syntax.parameters.size() != 0 && hasTemplateArguments(head.scope) && !context.isInOutOfLineMember)
        declareOutOfLineMember(context, head, syntax);
    else if (syntax.declaration.is(SyntaxKind::Template) || (head.scope && head.kind == Template::Kind::Variable))
        declare(context, syntax.declaration);
    else if (head.kind == Template::Kind::Function)
        declareFunctionTemplate(context, head, syntax);
    else
        declareNamedTemplate(context, head, syntax);
}

} // namespace kiln::front::hlsl
