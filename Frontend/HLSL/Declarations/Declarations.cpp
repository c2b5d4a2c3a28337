#include "HLSL/Declarations/Declarations.h"

#include "HLSL/Declarations/Functions.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Declarations/Variables.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Interface.h"
#include "HLSL/Names.h"
#include "HLSL/Templates/Templates.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotANamespace, "'{}' is not a namespace");
KILN_ERROR(StaticAssertionFailed, "static assertion failed{}{}");

void declareTypedef(Context& context, Syntax declaration) {
    const DeclaredType declared = resolveType(context, declaration.child(1));
    const Annotations& annotations = readAnnotations(context, {}, readAttributes(context, declaration.child(0)), {});
    checkAttributes(context, annotations, AttributeSite::Alias);
    for (const Syntax declarator : declaration.child(2)) {
        const Type* type = applyArraySizes(context, declared.type, declarator.child(0));
        const Symbol* previous = context.scopes.findIn(context.scopes.current(), declarator.name());
        if (previous && previous->kind == SymbolKind::Type && sameType(previous->type, type))
            continue;
        if (recordOf(type) && !type->structure->name)
            type->structure->name = declarator.name();
        declareEntity(context,
                      {.kind = SymbolKind::Type, .name = declarator.name(), .loc = declarator.loc(), .type = type},
                      {.kind = Entity::Kind::Typedef, .modifiers = declared.modifiers, .annotations = &annotations});
    }
}

Scope* openNamespace(Context& context, Syntax declaration) {
    Scope* outer = context.scopes.current();
    const Symbol* previous = context.scopes.findIn(outer, declaration.name());
    if (previous && previous->kind == SymbolKind::Namespace)
        return previous->inner;
    if (!declaration.name())
        return outer;
    const bool isVk = declaration.name() == "vk" && context.scopes.atGlobalScope();
    Scope* inner = isVk ? vkScope(context) : context.scopes.makeLasting(outer, declaration.name());
    declareUnique(
        context, {.kind = SymbolKind::Namespace, .name = declaration.name(), .loc = declaration.loc(), .inner = inner});
    return inner;
}

void declareNamespace(Context& context, Syntax declaration) {
    const ScopeSwitch inside(context, openNamespace(context, declaration));
    for (const Syntax member : declaration)
        declare(context, member);
}

void declareUsingNamespace(Context& context, Syntax name) {
    const NamedScope named = resolveScope(context, name);
    if (named.record)
        context.diagnostics.report(NotANamespace, name.loc(), name.name());
    else if (named.scope)
        context.scopes.current()->imports.push(context.arena, named.scope);
}

void declareUsingName(Context& context, Syntax name) {
    const FoundName found = findName(context, name);
    if (!found.symbol) {
        reportUnknownName(context, name, found);
    } else if (const Entity* entity = entityOf(found.symbol, Entity::Kind::Overloads)) {
        for (const Overload& overload : entity->overloads.span())
            addOverload(context, name.name(), name.loc(), overload);
    } else if (found.symbol->scope != context.scopes.current()) {
        context.scopes.declare(*found.symbol);
    }
}

void checkStaticAssertion(Context& context, Syntax assertion) {
    const auto [condition, message] = assertion.parts<2>();
    Expr* value = convertToCondition(context, checkExpression(context, condition));
    if (requireConstantInteger(context, value, "the condition of a static assertion") == 0)
        context.diagnostics.report(StaticAssertionFailed, assertion.loc(), message ? ": " : "", message.name());
}

void declareBuffer(Context& context, Syntax block) {
    const auto [attributes, qualifiers, members, instance, annotations] = block.parts<5>();
    const bool isTextureBuffer = qualifiers.child(qualifiers.size() - 1).name() == "tbuffer";
    const Annotations& read =
        readAnnotations(context, readModifiers(context, qualifiers), readAttributes(context, attributes), annotations);
    beginBuffer(context, block.name(), isTextureBuffer, read, block.loc());
    for (const Syntax member : members)
        declare(context, member);
    endBuffer(context);
}

} // namespace

Node* declare(Context& context, Syntax declaration) {
    const NestingGuard guard(context.compilation, declaration.loc());
    switch (declaration.kind()) {
    case SyntaxKind::Variables: return declareVariables(context, declaration);
    case SyntaxKind::Function: declareFunction(context, declaration); break;
    case SyntaxKind::Typedef: declareTypedef(context, declaration); break;
    case SyntaxKind::Template: declareTemplate(context, declaration); break;
    case SyntaxKind::Block: declareBuffer(context, declaration); break;
    case SyntaxKind::Namespace: declareNamespace(context, declaration); break;
    case SyntaxKind::UsingNamespace: declareUsingNamespace(context, declaration.child(0)); break;
    case SyntaxKind::UsingName: declareUsingName(context, declaration.child(0)); break;
    case SyntaxKind::StaticAssert: checkStaticAssertion(context, declaration); break;
    default: break;
    }
    return nullptr;
}

} // namespace kiln::front::hlsl
