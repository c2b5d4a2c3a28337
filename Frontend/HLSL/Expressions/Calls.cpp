#include "HLSL/Expressions/Calls.h"

#include "Check/Lookup.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Arguments.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Expressions/Overloads.h"
#include "HLSL/Intrinsics/Intrinsics.h"
#include "HLSL/Names.h"

#include <string>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotCallable, "a value of type '{}' cannot be called");
KILN_ERROR(HasNoMethods, "a value of type '{}' has no method '{}'");

bool hasError(const CallSite& call) {
    return hlsl::hasError(call.templateArguments) || std::ranges::any_of(call.arguments, &Expr::isError);
}

std::span<const Overload> overloadsOf(const Symbol* symbol) {
    const Entity* entity = entityOf(symbol, Entity::Kind::Overloads);
    return entity ? entity->overloads.span() : std::span<const Overload>();
}

Expr* callChoice(Context& context, std::span<const Overload> overloads, const CallSite& call,
                 const OverloadChoice& choice) {
    if (!choice.function || choice.rival)
        return reportFailedChoice(context, overloads, call, choice);
    return buildCall(context, *choice.function, call.object, call.arguments, call.loc);
}

Expr* callBest(Context& context, std::span<const Overload> overloads, const CallSite& call) {
    return callChoice(context, overloads, call, chooseOverload(context, overloads, call));
}

Expr* callValue(Context& context, Expr* callee, const CallSite& call) {
    Expr* result = callOperator(context, "()", callee, call.arguments, call.loc);
    return result ? result : context.fail(NotCallable, call.loc, callee->type);
}

/// Argument-dependent lookup: functions in the namespace of an argument's struct.
std::span<const Overload> findBesideArguments(const Context& context, const CallSite& call) {
    for (const Expr* argument : call.arguments) {
        const Record* record = recordOf(argument->type);
        while (record && record->outer)
            record = record->outer;
        if (!record)
            continue;
        const Scope* around = record->instance ? record->instance->pattern->first.scope : record->scope->parent;
        if (const auto overloads = overloadsOf(context.scopes.findIn(around, call.name)); !overloads.empty())
            return overloads;
    }
    return {};
}

Arguments decayArguments(Context& context, Arguments arguments) {
    if (std::ranges::none_of(arguments, [](const Expr* argument) { return argument->type->kind == TypeKind::Enum; }))
        return arguments;
    const std::span<Expr*> decayed = context.arena.copy(arguments);
    for (Expr*& argument : decayed)
        argument = decay(context, argument);
    return decayed;
}

/// The source's functions compete with the intrinsic of their name, and win unless an argument must be converted.
Expr* callFunction(Context& context, Syntax name, const FoundName& found, const CallSite& call) {
    std::span<const Overload> overloads = overloadsOf(found.symbol);
    OverloadChoice choice = chooseOverload(context, overloads, call);
    if (!choice.function && !found.qualifier) {
        if (const auto beside = findBesideArguments(context, call);
            !beside.empty() && beside.data() != overloads.data()) {
            overloads = beside;
            choice = chooseOverload(context, overloads, call);
        }
    }
    const bool isMethod = choice.function && infoOf(*choice.function).owner;
    if (choice.function && (isMethod || choice.cost < costOf(ConversionStep::Splat)))
        return callChoice(context, overloads, call, choice);

    if (found.mayBeGlobalBuiltin && !call.wantsTemplate && isIntrinsicFunction(context, call.name)) {
        const Arguments arguments = decayArguments(context, call.arguments);
        if (overloads.empty() || intrinsicAccepts(context, call.name, arguments))
            return callIntrinsic(context, call.name, arguments, call.loc);
    }
    if (!choice.function) {
        const FoundApiName api = findApiName(context, name, found);
        if (api.kind == ApiNameKind::Function || api.kind == ApiNameKind::FunctionTemplate)
            return completeArguments(context, call.templateArguments, call.loc)
                       ? callApiFunction(context, api.name, call.templateArguments, call.arguments)
                       : context.ast.invalid(call.loc);
    }
    if (!overloads.empty())
        return callChoice(context, overloads, call, choice);
    return found.symbol ? callValue(context, useSymbol(context, *found.symbol, name), call)
                        : reportUnknownName(context, name, found);
}

Expr* callName(Context& context, Syntax name, Syntax arguments) {
    const FoundName found = findName(context, name);
    if (found.symbol && namesType(*found.symbol)) {
        const Type* type = requireComplete(context, resolveFoundType(context, name, found).type, name.loc());
        return construct(context, type, checkArguments(context, arguments), name.loc());
    }
    const CallSite call{name.name(),
                        name.loc(),
                        nullptr,
                        checkArguments(context, arguments),
                        checkTemplateArguments(context, name.child(1)),
                        bool(name.child(1))};
    if (found.failed || hasError(call))
        return context.ast.invalid(call.loc);
    return callFunction(context, name, found, call);
}

Expr* callMember(Context& context, Syntax access, Syntax arguments) {
    Expr* object = decay(context, checkMemberObject(context, access));
    const CallSite call{access.name(),
                        access.loc(),
                        object,
                        checkArguments(context, arguments),
                        checkTemplateArguments(context, access.child(2)),
                        bool(access.child(2))};
    if (object->isError() || hasError(call))
        return context.ast.invalid(call.loc);
    if (isObject(object->type))
        return completeArguments(context, call.templateArguments, call.loc)
                   ? callMethod(context, object, call.name, call.templateArguments, call.arguments, call.loc)
                   : context.ast.invalid(call.loc);
    if (!object->type->isStruct())
        return context.fail(HasNoMethods, call.loc, object->type, call.name);
    const Record* record = recordOf(object->type);
    const auto overloads = overloadsOf(record ? context.scopes.findMember(record->scope, call.name) : nullptr);
    return overloads.empty() ? callValue(context, applyMember(context, object, call.name, call.loc), call)
                             : callBest(context, overloads, call);
}

} // namespace

Arguments checkArguments(Context& context, Syntax arguments) {
    const std::span<Expr*> result = context.arena.array<Expr*>(arguments.size());
    for (uint32_t index = 0; index < result.size(); ++index)
        result[index] = checkExpression(context, arguments.child(index));
    return result;
}

Expr* checkCall(Context& context, Syntax call) {
    const auto [callee, arguments] = call.parts<2>();
    if (callee.is(SyntaxKind::Identifier))
        return callName(context, callee, arguments);
    if (callee.is(SyntaxKind::Member))
        return callMember(context, callee, arguments);
    Expr* value = checkExpression(context, callee);
    return callValue(context, value, {{}, call.loc(), nullptr, checkArguments(context, arguments), {}});
}

Expr* callOperator(Context& context, std::string_view op, Expr* first, Arguments others, SourceLoc loc) {
    if (!first->type->isStruct() && (others.empty() || !others[0]->type->isStruct()))
        return nullptr;
    CallSite call{context.names.intern(std::string("operator").append(op)), loc, first, others, {}};
    if (hasError(call))
        return context.ast.invalid(loc);
    const Record* record = recordOf(first->type);
    if (const auto methods = overloadsOf(record ? context.scopes.findMember(record->scope, call.name) : nullptr);
        !methods.empty())
        return callBest(context, methods, call);
    if (others.size() > 1)
        return nullptr;

    const std::array<Expr*, 2> operands{first, others.empty() ? nullptr : others[0]};
    call.object = nullptr;
    call.arguments = std::span(operands).first(others.size() + 1);
    std::span<const Overload> functions = findBesideArguments(context, call);
    if (functions.empty())
        functions = overloadsOf(context.scopes.findMember(context.scopes.global(), call.name));
    return functions.empty() ? nullptr : callBest(context, functions, call);
}

} // namespace kiln::front::hlsl
