#include "HLSL/Expressions/Overloads.h"

#include "Check/Lookup.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Templates/Deduction.h"

#include <tuple>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NoViableOverload, "no matching function for call to '{}{}'");
KILN_ERROR(AmbiguousOverload, "the call to '{}{}' is ambiguous");
KILN_NOTE(OverloadIsViable, "candidate '{}'");
KILN_NOTE(OverloadHasOtherArity, "candidate '{}' does not take {} argument(s)");
KILN_NOTE(OverloadRejectsArgument, "candidate '{}' cannot take '{}' as argument {}");
KILN_NOTE(OverloadIsNotDeduced, "candidate template '{}' has no template arguments that fit the call");

constexpr size_t maxCandidateNotes = 8;

bool takesCount(const Function& function, size_t count) {
    const std::span<const Syntax> defaults = infoOf(function).defaults;
    return count == defaults.size() ||
           (count < defaults.size() &&
            std::ranges::all_of(defaults.subspan(count), [](Syntax value) { return bool(value); }));
}

/// An `inout` argument is converted both ways.
std::optional<ConversionCost> argumentCost(Context& context, const Type* argument, const Variable& parameter) {
    const Storage storage = parameter.qualifiers.storage;
    if (storage == Storage::ParameterOut)
        return conversionCost(context, parameter.type, argument);
    const std::optional<ConversionCost> in = conversionCost(context, argument, parameter.type);
    if (!in || storage != Storage::ParameterInOut || !argument->isBasic())
        return in;
    const std::optional<ConversionCost> out = conversionCost(context, parameter.type, argument);
    return out ? std::optional(*in + *out) : std::nullopt;
}

std::optional<ConversionCost> callCost(Context& context, const Function& function, Arguments arguments) {
    if (!takesCount(function, arguments.size()))
        return std::nullopt;
    const std::span<Variable*> parameters = writtenParameters(function);
    ConversionCost total = 0;
    for (size_t index = 0; index < arguments.size(); ++index) {
        const std::optional<ConversionCost> cost = argumentCost(context, arguments[index]->type, *parameters[index]);
        if (!cost)
            return std::nullopt;
        total = std::min(total + *cost, UINT64_MAX / 2);
    }
    return total;
}

Function* candidateOf(Context& context, const Overload& overload, const CallSite& call) {
    if (overload.function)
        return call.wantsTemplate ? nullptr : overload.function;
    std::vector<const Type*> types;
    for (const Expr* argument : call.arguments)
        types.push_back(argument->type);
    return deduceFunction(context, *overload.pattern, call.templateArguments, types, call.loc);
}

/// Among equally costly candidates the least is the best ([over.match.best] of C++).
auto tieBreakOf(const Function& function, const CallSite& call) {
    const FunctionInfo& info = infoOf(function);
    const bool isObjectConst = call.object && !isWritable(call.object);
    int unwritable = 0;
    for (size_t index = 0; index < call.arguments.size(); ++index)
        unwritable += isWrittenParameter(writtenParameters(function)[index]->qualifiers.storage) &&
                      !isWritable(call.arguments[index]);
    return std::tuple(unwritable, info.isConst != isObjectConst, info.isInstance, ~info.specificity);
}

void noteCandidate(Context& context, const Overload& overload, const CallSite& call) {
    const Function* function = candidateOf(context, overload, call);
    if (!function) {
        if (overload.pattern)
            context.diagnostics.report(OverloadIsNotDeduced, overload.pattern->first.declaration.loc(),
                                       overload.pattern->name);
        return;
    }
    const std::string signature = spellSignature(context, *function);
    if (!takesCount(*function, call.arguments.size())) {
        context.diagnostics.report(OverloadHasOtherArity, function->loc, signature, call.arguments.size());
        return;
    }
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const Type* type = call.arguments[index]->type;
        if (!argumentCost(context, type, *writtenParameters(*function)[index])) {
            context.diagnostics.report(OverloadRejectsArgument, function->loc, signature, type, index + 1);
            return;
        }
    }
}

} // namespace

OverloadChoice chooseOverload(Context& context, std::span<const Overload> overloads, const CallSite& call) {
    OverloadChoice best;
    for (const Overload& overload : overloads) {
        Function* function = candidateOf(context, overload, call);
        const std::optional<ConversionCost> cost =
            function ? callCost(context, *function, call.arguments) : std::nullopt;
        if (!cost || function == best.function)
            continue;
        if (!best.function || *cost < best.cost) {
            best = {function, *cost};
        } else if (*cost == best.cost) {
            const auto order = tieBreakOf(*function, call) <=> tieBreakOf(*best.function, call);
            if (order < 0)
                best = {function, *cost};
            else if (order == 0)
                best.rival = function;
        }
    }
    return best;
}

Expr* reportFailedChoice(Context& context, std::span<const Overload> overloads, const CallSite& call,
                         const OverloadChoice& choice) {
    const std::string arguments = spellArgumentTypes(context, call.arguments);
    if (choice.rival) {
        context.diagnostics.report(AmbiguousOverload, call.loc, call.name, arguments);
        for (const Function* function : {choice.function, choice.rival})
            context.diagnostics.report(OverloadIsViable, function->loc, spellSignature(context, *function));
    } else {
        context.diagnostics.report(NoViableOverload, call.loc, call.name, arguments);
        for (const Overload& overload : overloads.first(std::min(overloads.size(), maxCandidateNotes)))
            noteCandidate(context, overload, call);
    }
    return context.ast.invalid(call.loc);
}

} // namespace kiln::front::hlsl
