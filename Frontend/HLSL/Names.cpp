#include "HLSL/Names.h"

#include "Check/Lookup.h"
#include "Check/Spellings.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Intrinsics/Intrinsics.h"
#include "HLSL/Objects/Methods.h"

#include <string>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotAScope, "'{}' is not a namespace, struct or enum");
KILN_ERROR(NoSuchNameInScope, "no member named '{}' in '{}'");
KILN_ERROR(UnknownTypeName, "unknown type name '{}'");
KILN_NOTE(Direct3D9Function, "'{}' is Direct3D 9: call a texture's 'Sample' method, or use --hlsl-dx9-compatible");

constexpr std::array<std::string_view, 14> commonTypeNames{
    "float", "float2", "float3", "float4",    "float3x3",     "float4x4",         "int",
    "uint",  "bool",   "half",   "Texture2D", "SamplerState", "StructuredBuffer", "RWStructuredBuffer"};

bool namesScope(const Symbol& symbol) { return symbol.kind == SymbolKind::Namespace || namesType(symbol); }

void reportUnknownType(Context& context, Syntax name, SpellingGuess guess) {
    context.diagnostics.report(UnknownTypeName, name.loc(), name.name());
    for (const Scope* scope = context.scopes.current(); scope; scope = scope->parent)
        for (const Symbol* symbol = scope->newest; symbol; symbol = symbol->previousInScope)
            if (namesType(*symbol))
                guess.consider(symbol->name.text());
    guess.note(context.diagnostics, name.loc());
}

/// The innermost type or namespace, starting with `found`. HLSL allows `Light Light;`.
Symbol* skipValues(const Context& context, Symbol* found) {
    if (!found || namesScope(*found))
        return found;
    for (const Scope* scope = found->scope; scope; scope = scope->parent)
        for (Symbol* symbol = context.scopes.findMember(scope, found->name); symbol; symbol = symbol->shadowed)
            if (namesScope(*symbol))
                return symbol;
    return nullptr;
}

/// Inside `namespace vk`, or after `using namespace vk;`.
bool seesVk(const Context& context) {
    for (const Scope* scope = context.scopes.current(); scope && context.vkScope; scope = scope->parent)
        if (scope == context.vkScope || std::ranges::count(scope->imports, context.vkScope) != 0)
            return true;
    return false;
}

FoundName find(Context& context, Syntax name, bool skipsValues) {
    FoundName found;
    if (const Syntax scope = name.child(0)) {
        found.qualifier = resolveScope(context, scope).scope;
        found.failed = !found.qualifier;
        if (found.failed)
            return found;
        found.symbol = context.scopes.findMember(found.qualifier, name.name());
    } else {
        found.symbol = context.scopes.find(name.name());
    }
    if (skipsValues)
        found.symbol = skipValues(context, found.symbol);
    found.mayBeGlobalBuiltin = !found.qualifier || found.qualifier == context.scopes.global();
    found.mayBeVkBuiltin = found.qualifier ? found.qualifier == context.vkScope : !found.symbol && seesVk(context);
    return found;
}

} // namespace

bool namesType(const Symbol& symbol) {
    const Entity* entity = entityOf(&symbol, Entity::Kind::Template);
    return symbol.kind == SymbolKind::Type || (entity && entity->pattern->kind != Template::Kind::Variable);
}

Scope* scopeWithMembersOf(Context& context, Scope* named) {
    Scope* scope = context.scopes.makeLasting(context.scopes.current());
    for (; named->parent; named = named->parent)
        scope->imports.push(context.arena, named);
    return scope;
}

Scope* vkScope(Context& context) {
    if (!context.vkScope)
        context.vkScope = context.scopes.makeLasting(context.scopes.global(), context.names.intern("vk"));
    return context.vkScope;
}

NamedScope resolveScope(Context& context, Syntax scope) {
    if (scope.is(SyntaxKind::GlobalScope))
        return {context.scopes.global()};
    const NestingGuard guard(context.compilation, scope.loc());
    const FoundName found = find(context, scope, true);
    if (found.failed)
        return {};
    if (found.symbol && found.symbol->kind == SymbolKind::Namespace)
        return {found.symbol->inner};
    if (!found.symbol && found.mayBeGlobalBuiltin && scope.name() == "vk")
        return {vkScope(context)};
    // The builtins are global, and `hlsl::` is another way to say so, as is the name of a flag's type.
    if (!found.symbol && found.mayBeGlobalBuiltin && (scope.name() == "hlsl" || isFlagType(scope.name().text())))
        return {context.scopes.global()};
    if (found.symbol) {
        const Type* type = resolveFoundType(context, scope, found).type;
        Record* record = recordOf(type);
        // A struct's members may name it while it is being defined.
        if (record && (record->isStarted || !requireComplete(context, type, scope.loc())->isError()))
            return {record->scope, record};
        if (record || type->isError())
            return {};
    }
    context.diagnostics.report(NotAScope, scope.loc(), scope.name());
    return {};
}

FoundName findName(Context& context, Syntax name) { return find(context, name, name.is(SyntaxKind::TypeName)); }

FoundApiName findApiName(const Context& context, Syntax name, const FoundName& found) {
    for (const bool isInVk : {false, true}) {
        if (isInVk ? !found.mayBeVkBuiltin : !found.mayBeGlobalBuiltin)
            continue;
        if (const ApiNameKind kind = classifyApiName(context, name.name().text(), isInVk); kind != ApiNameKind::None)
            return {kind, {name.name(), isInVk, name.loc()}};
    }
    return {};
}

Expr* reportUnknownName(Context& context, Syntax name, const FoundName& found) {
    if (found.failed)
        return context.ast.invalid(name.loc());
    SpellingGuess guess(name.name().text());
    if (found.qualifier && found.qualifier->name) {
        context.diagnostics.report(NoSuchNameInScope, name.loc(), name.name(), found.qualifier->name);
        for (const Symbol* symbol = found.qualifier->newest; symbol; symbol = symbol->previousInScope)
            guess.consider(symbol->name.text());
        guess.note(context.diagnostics, name.loc());
        return context.ast.invalid(name.loc());
    }
    const bool isLegacy = isLegacySampling(name.name().text());
    if (!isLegacy && !hasOtherSpelling(Language::Hlsl, name.name())) {
        for (const std::string_view common : commonTypeNames)
            guess.consider(common);
        if (!name.is(SyntaxKind::TypeName))
            considerIntrinsicFunctions(guess);
    }
    // Reporting an identifier also declares it, which a mere substitution must not do.
    if (name.is(SyntaxKind::TypeName) || context.diagnostics.trap)
        reportUnknownType(context, name, guess);
    else
        reportUndeclared(context, name.name(), name.loc(), guess);
    noteOtherSpelling(context.diagnostics, Language::Hlsl, name.name(), name.loc());
    if (isLegacy)
        context.diagnostics.report(Direct3D9Function, name.loc(), name.name());
    return context.ast.invalid(name.loc());
}

Name qualifiedName(Context& context, Name name) {
    std::string prefix;
    for (const Scope* scope = context.scopes.current(); scope; scope = scope->parent)
        if (scope->name)
            prefix.insert(0, "::").insert(0, scope->name.text());
    return prefix.empty() ? name : context.names.intern(prefix.append(name.text()));
}

Symbol* declareUnique(Context& context, const Symbol& symbol) {
    const Symbol* previous = context.scopes.findIn(context.scopes.current(), symbol.name);
    // As in C, a variable or function may share its name with a struct.
    const bool hidesStruct = previous && previous->kind == SymbolKind::Type && !previous->detail && !namesScope(symbol);
    const bool wasUndeclared = previous && previous->variable && previous->variable->type->isError();
    if (previous && !hidesStruct && !wasUndeclared)
        reportRedefinition(context, symbol.name, symbol.loc, previous->loc);
    return context.scopes.declare(symbol);
}

Symbol* declareEntity(Context& context, Symbol symbol, const Entity& entity) {
    symbol.detail = context.arena.make<Entity>(entity);
    return declareUnique(context, symbol);
}

} // namespace kiln::front::hlsl
