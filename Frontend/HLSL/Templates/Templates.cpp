#include "HLSL/Templates/Templates.h"

#include "Ast/Mangle.h"
#include "HLSL/Declarations/Declarations.h"
#include "HLSL/Declarations/Functions.h"
#include "HLSL/Declarations/Records.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Names.h"
#include "HLSL/Templates/Deduction.h"
#include "Types/TypeSpelling.h"

#include <string>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(WrongTemplateArgumentCount, "too {} template arguments for '{}'");
KILN_ERROR(WrongTemplateArgument, "template argument {} of '{}' must be {}");
KILN_ERROR(AmbiguousSpecialization, "more than one specialization matches '{}'");
KILN_ERROR(InstanceNeedsItself, "'{}' is defined in terms of itself");
KILN_ERROR(TooManyInstances, "templates are instantiated more than {} times");
KILN_NOTE(InTemplateInstance, "in the instantiation of '{}' that is needed here");

constexpr size_t maxInstances = 1U << 16;
constexpr size_t maxInstanceNameSize = 200;

/// Notes the instantiation under every diagnostic. What goes wrong in it is an error even during a substitution.
class Instantiation {
public:
    Instantiation(Context& context, Name name, SourceLoc loc)
        : guard_(context.compilation, loc), trap_(context, false), activities_(context.diagnostics.activities) {
        activities_.push_back({&InTemplateInstance, loc, name});
    }
    ~Instantiation() { activities_.pop_back(); }
    Instantiation(const Instantiation&) = delete;
    Instantiation& operator=(const Instantiation&) = delete;

private:
    NestingGuard guard_;
    SubstitutionTrap trap_;
    std::vector<Diagnostics::Activity>& activities_;
};

uint64_t keyOf(const TypeParameter& argument) {
    if (argument.type)
        return argument.type->index;
    const auto* constant = argument.value->as<Constant>();
    return constant && !constant->values.empty() ? constant->values[0].bits : 0;
}

size_t hashOf(const Template& pattern, TemplateArguments arguments) {
    size_t hash = std::hash<const Template*>{}(&pattern);
    for (const TypeParameter& argument : arguments)
        hash = hashCombine(hash, keyOf(argument));
    return hash;
}

TemplateInstance* findInstance(const Context& context, const Template& pattern, TemplateArguments arguments) {
    const auto found = context.instances.find(hashOf(pattern, arguments));
    TemplateInstance* instance = found == context.instances.end() ? nullptr : found->second;
    while (instance &&
           (instance->pattern != &pattern || !std::ranges::equal(instance->arguments, arguments, sameArgument)))
        instance = instance->next;
    return instance;
}

/// `Pair<int, 3>`.
Name nameOf(Context& context, const TemplateInstance& instance) {
    std::string name(instance.pattern->name.text());
    const char* separator = "<";
    for (const TypeParameter& argument : instance.arguments) {
        name += std::exchange(separator, ", ");
        name += argument.type ? spell(argument.type, Language::Hlsl)
                              : std::to_string(static_cast<int64_t>(keyOf(argument)));
    }
    if (name.size() > maxInstanceNameSize)
        name.replace(maxInstanceNameSize, name.size(), "...");
    return context.names.intern(name + '>');
}

void bindParameter(Context& context, Scope* scope, Syntax parameter, const TypeParameter& argument) {
    Symbol symbol{.kind = SymbolKind::Type, .name = parameter.name(), .loc = parameter.loc(), .type = argument.type};
    if (argument.value) {
        symbol.kind = SymbolKind::Variable;
        symbol.variable = context.ast.variable(parameter.name(), argument.value->type, Storage::Const, parameter.loc());
        symbol.variable->value = argument.value;
    }
    context.scopes.declareIn(scope, symbol);
}

/// In a scope where the parameters before it are bound. The result is empty after a mistake.
TypeParameter convertArgument(Context& context, const Template& pattern, uint32_t index, TypeParameter argument,
                              SourceLoc loc) {
    const Syntax valueType = pattern.first.parameters.child(index).child(0);
    if (argument.value && valueType)
        argument.value = convertImplicitly(context, argument.value, resolveType(context, valueType).type);
    if (argument.type ? argument.type->isError() : argument.value->isError())
        return {};
    if (valueType ? argument.value && argument.value->is<Constant>() && argument.value->type->flatSize() == 1
                  : argument.type != nullptr)
        return argument;
    context.diagnostics.report(WrongTemplateArgument, loc, index + 1, pattern.name,
                               valueType ? "a constant scalar" : "a type");
    return {};
}

TypeParameter defaultArgument(Context& context, const Template& pattern, uint32_t index, SourceLoc loc) {
    Syntax value = pattern.first.parameters.child(index).child(1);
    if (!value)
        value = pattern.definition.parameters.child(index).child(1);
    if (!value)
        return {context.fail(WrongTemplateArgumentCount, loc, "few", pattern.name)->type};
    return value.is(SyntaxKind::Type) ? TypeParameter{resolveType(context, value).type}
                                      : TypeParameter{nullptr, checkExpression(context, value)};
}

/// With defaults for those that are left out or empty, and values converted. Absent after a mistake.
std::optional<TemplateArguments> normalizeArguments(Context& context, const Template& pattern, TemplateArguments given,
                                                    SourceLoc loc) {
    const Syntax parameters = pattern.first.parameters;
    if (given.size() > parameters.size()) {
        context.diagnostics.report(WrongTemplateArgumentCount, loc, "many", pattern.name);
        return std::nullopt;
    }
    const std::span<TypeParameter> arguments = context.arena.array<TypeParameter>(parameters.size());
    const Detour detour(context, context.scopes.makeLasting(pattern.first.scope));
    for (uint32_t index = 0; index < arguments.size(); ++index) {
        const bool isGiven = index < given.size() && (given[index].type || given[index].value);
        arguments[index] = convertArgument(context, pattern, index,
                                           isGiven ? given[index] : defaultArgument(context, pattern, index, loc), loc);
        if (!arguments[index].type && !arguments[index].value)
            return std::nullopt;
        bindParameter(context, context.scopes.current(), parameters.child(index), arguments[index]);
    }
    return arguments;
}

/// The declaration that defines an instance, and the scope to check it in. Empty if there is none.
TemplateSyntax chooseDefinition(Context& context, const TemplateInstance& instance, SourceLoc loc) {
    const Template& pattern = *instance.pattern;
    TemplateSyntax best;
    unsigned bestSpecificity = 0;
    bool isAmbiguous = false;
    for (const PartialSyntax& partial : pattern.specializations.span()) {
        const PartialMatch match = matchPartial(context, partial, instance.arguments);
        if (!match.scope || (best.scope && match.specificity < bestSpecificity))
            continue;
        isAmbiguous = best.scope && match.specificity == bestSpecificity;
        best = {partial.syntax.parameters, partial.syntax.declaration, match.scope};
        bestSpecificity = match.specificity;
    }
    if (isAmbiguous)
        context.diagnostics.report(AmbiguousSpecialization, loc, nameOf(context, instance));
    if (best.scope || !pattern.definition.declaration)
        return best;
    return {pattern.definition.parameters, pattern.definition.declaration,
            bindParameters(context, pattern.definition, instance.arguments)};
}

void instantiateStruct(Context& context, TemplateInstance& instance) {
    const Template& pattern = *instance.pattern;
    const Detour detour(context, pattern.first.scope);
    Record& record = makeStruct(context, nameOf(context, instance), pattern.first.declaration.child(1).loc());
    record.instance = &instance;
    record.isInTemplate = true;
    instance.type = record.type;
}

void instantiateSignature(Context& context, TemplateInstance& instance) {
    const Template& pattern = *instance.pattern;
    const SubstitutionTrap trap(context);
    const auto make = [&](const TemplateSyntax& syntax) {
        const Detour detour(context, bindParameters(context, syntax, instance.arguments));
        return makeFunction(context, syntax.declaration, pattern.owner);
    };
    Function* function = make(pattern.first);
    if (pattern.definition.declaration && !(pattern.definition.declaration == pattern.first.declaration))
        adoptDefinition(*function, *make(pattern.definition));
    const auto isBroken = [](const Variable* parameter) { return parameter->type->isError(); };
    if (trap.hasFailed() || function->returnType->isError() || std::ranges::any_of(function->parameters, isBroken))
        return;
    const ScopeSwitch around(context, pattern.first.scope);
    function->name = qualifiedName(context, nameOf(context, instance));
    function->mangledName = mangledName(context.compilation, *function);
    infoOf(*function).isLazy = infoOf(*function).isInstance = true;
    instance.function = function;
}

/// An alias or a variable.
void instantiateName(Context& context, TemplateInstance& instance, SourceLoc loc) {
    // Only an alias is part of the immediate context of a substitution.
    std::optional<Instantiation> instantiation;
    if (instance.pattern->kind == Template::Kind::Variable || !context.diagnostics.trap)
        instantiation.emplace(context, nameOf(context, instance), loc);
    const TemplateSyntax chosen = chooseDefinition(context, instance, loc);
    const Detour detour(context, chosen.scope);
    declare(context, chosen.declaration);
    instance.symbol = context.scopes.findIn(chosen.scope, instance.pattern->name);
}

/// A failure that a substitution swallowed must be met again where it is an error.
bool isRetried(const TemplateInstance& instance) {
    return instance.pattern->kind == Template::Kind::Alias && (!instance.symbol || instance.symbol->type->isError());
}

} // namespace

bool sameArgument(const TypeParameter& left, const TypeParameter& right) {
    if (left.type || right.type)
        return left.type && right.type && sameType(left.type, right.type);
    return left.value && right.value && left.value->is<Constant>() && right.value->is<Constant>() &&
           keyOf(left) == keyOf(right);
}

Scope* bindParameters(Context& context, const TemplateSyntax& syntax, TemplateArguments arguments) {
    Scope* scope = context.scopes.makeLasting(syntax.scope);
    for (uint32_t index = 0; index < syntax.parameters.size(); ++index)
        bindParameter(context, scope, syntax.parameters.child(index), arguments[index]);
    return scope;
}

TemplateInstance* instantiate(Context& context, Template& pattern, TemplateArguments arguments, SourceLoc loc) {
    const auto isGiven = [](const TypeParameter& argument) { return argument.type || argument.value; };
    TemplateInstance* instance =
        std::ranges::all_of(arguments, isGiven) ? findInstance(context, pattern, arguments) : nullptr;
    if (!instance) {
        const std::optional<TemplateArguments> normalized = normalizeArguments(context, pattern, arguments, loc);
        if (!normalized)
            return nullptr;
        arguments = *normalized;
        instance = findInstance(context, pattern, arguments);
    }
    if (instance && instance->isInProgress) {
        context.diagnostics.report(InstanceNeedsItself, loc, nameOf(context, *instance));
        return nullptr;
    }
    if (instance && !isRetried(*instance))
        return instance;
    if (!instance) {
        if (context.instances.size() >= maxInstances)
            context.diagnostics.fatal(TooManyInstances, loc, maxInstances);
        TemplateInstance*& chain = context.instances[hashOf(pattern, arguments)];
        instance = chain = context.arena.make<TemplateInstance>(&pattern, arguments, chain);
        pattern.instances.push(context.arena, instance);
    }
    instance->isInProgress = true;
    if (pattern.kind == Template::Kind::Struct)
        instantiateStruct(context, *instance);
    else if (pattern.kind == Template::Kind::Function)
        instantiateSignature(context, *instance);
    else
        instantiateName(context, *instance, loc);
    instance->isInProgress = false;
    return instance;
}

void instantiateMembers(Context& context, Record& record, SourceLoc loc) {
    const TemplateInstance& instance = *record.instance;
    const Instantiation instantiation(context, record.type->structure->name, loc);
    const TemplateSyntax chosen = chooseDefinition(context, instance, loc);
    if (!chosen.scope)
        return;
    record.scope = context.scopes.makeLasting(chosen.scope, record.type->structure->name);
    const Detour detour(context, chosen.scope);
    context.scopes.declare({.kind = SymbolKind::Type, .name = instance.pattern->name, .loc = loc, .type = record.type});
    defineStruct(context, record, chosen.declaration.child(1).child(1));
    for (const PartialSyntax& member : instance.pattern->outOfLineMembers.span())
        instantiateOutOfLineMember(context, member, instance);
}

void instantiateOutOfLineMember(Context& context, const PartialSyntax& member, const TemplateInstance& instance) {
    if (Scope* scope = matchPartial(context, member, instance.arguments).scope) {
        const Detour detour(context, scope);
        const bool wasInMember = std::exchange(context.isInOutOfLineMember, true);
        declare(context, member.syntax.declaration);
        context.isInOutOfLineMember = wasInMember;
    }
}

} // namespace kiln::front::hlsl
