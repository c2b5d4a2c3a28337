#include "HLSL/Intrinsics/Intrinsics.h"

#include "Builtins/Instance.h"
#include "Check/Lookup.h"
#include "Fold/Intrinsics.h"
#include "HLSL/Context.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Interface/Api.h"
#include "Types/TypeSpelling.h"

namespace kiln::front::hlsl {

using namespace builtins;
using namespace ir;

namespace {

KILN_ERROR(NoMatchingIntrinsic, "no overload of '{}' takes the arguments {}");
KILN_ERROR(IntrinsicUnavailable, "'{}' requires Vulkan 1.1 or later: use {}");
KILN_NOTE(IntrinsicCandidate, "it takes arguments such as {}");
KILN_ERROR(AtomicDestination, "the destination of '{}' must be {}");

enum class Gate : uint8_t { FiniteMath, ExactMath, Kills, Demotes, Waves, DynamicBroadcast };

#include "Builtins/HlslGates.inc"

using Arguments = std::span<Expr* const>;
constexpr const Table& table = hlslTable;

bool isOpen(const Context& context, Gate gate) {
    switch (gate) {
    case Gate::FiniteMath: return context.hlsl.finiteMathOnly;
    case Gate::ExactMath: return !context.hlsl.finiteMathOnly;
    case Gate::Kills: return discardKind(context) != JumpKind::Demote;
    case Gate::Demotes: return discardKind(context) == JumpKind::Demote;
    case Gate::DynamicBroadcast: return context.options.target.spirv >= SpirvVersion::V1_5;
    case Gate::Waves: return context.options.target.spirv >= SpirvVersion::V1_3 || !context.options.target.isSpirv();
    }
    return false;
}

const GateUse* closedGate(const Context& context, const Overload& overload) {
    return table.closedGate(overload, [&](size_t gate) { return isOpen(context, gates[gate]); });
}

/// Sizes shrink to the smallest that an argument has, as the conversions truncate.
void bindSize(Instance& instance, uint8_t size, uint32_t actual) {
    if (size >= sizeN && (instance.sizeOf(size) == 0 || actual < instance.sizeOf(size)))
        instance.sizes[size - sizeN] = actual;
}

bool bindShape(Context& context, Instance& instance, const Parameter& parameter, const Type* type) {
    const TypePattern& pattern = table.patternOf(parameter);
    const bool keepsForm = parameter.flags.has(ParameterFlag::KeepsForm);
    switch (pattern.form) {
    case Form::Generic:
        instance.shape = instance.shape ? commonShape(context, instance.shape, type, type->scalar) : type;
        return instance.shape != nullptr;
    case Form::Vector:
        if (type->componentCount() > 1 || keepsForm || pattern.first != sizeN)
            bindSize(instance, pattern.first, type->componentCount());
        return type->componentCount() <= 4 && (type->isVector() || !keepsForm);
    case Form::Matrix:
        if (!type->isMatrix())
            return false;
        bindSize(instance, pattern.first, type->count);
        bindSize(instance, pattern.second, type->element->count);
        // A matrix is never cut down to make it square.
        return pattern.first != pattern.second || type->count == type->element->count;
    default: return type->isScalar() || !keepsForm;
    }
}

/// The member of the overload's set that is nearest to what the arguments have in common.
ScalarKind nearestElement(const Overload& overload, ScalarKind common) {
    if (overload.elements.has(common))
        return common;
    ScalarKind best = ScalarKind::None;
    for (uint32_t rest = overload.elements.bits(); rest != 0; rest &= rest - 1) {
        const auto kind = ScalarKind(std::countr_zero(rest));
        if (best == ScalarKind::None || conversionCost(common, kind) < conversionCost(common, best))
            best = kind;
    }
    return best;
}

bool takesShape(Context& context, const Operation& operation, const Type* shape) {
    const bool isMatrix = partPerRun(context.types, IntrinsicFlag::PerVector, shape) != shape;
    return !isMatrix || operation.flags.has({IntrinsicFlag::PerVector, IntrinsicFlag::PerComponent}) ||
           operation.checks.has(Check::WholeMatrix);
}

bool bind(Context& context, Instance& instance, Arguments arguments) {
    ScalarKind common = ScalarKind::None;
    bool isSettled = false;
    size_t index = 0;
    for (const Parameter& parameter : instance.parameters()) {
        const TypePattern& pattern = table.patternOf(parameter);
        const Expr& argument = *arguments[index++];
        if (!isBasic(pattern)) {
            if (!matchOpaque(instance, pattern, argument))
                return false;
            continue;
        }
        if (!argument.type->isBasic() || (parameter.flags.has(ParameterFlag::Constant) && !argument.is<Constant>()))
            return false;
        if (!parameter.flags.has(ParameterFlag::In))
            continue;
        if (!bindShape(context, instance, parameter, argument.type))
            return false;
        if (pattern.scalar != ScalarKind::None || isSettled)
            continue;
        // An atomic function works in its destination's type.
        isSettled = parameter.flags.has(ParameterFlag::Out);
        common = common == ScalarKind::None ? argument.type->scalar : commonScalar(common, argument.type->scalar);
    }
    if (instance.shape && !takesShape(context, instance.operation(), instance.shape))
        return false;
    if (instance.sizeOf(sizeN) == 0)
        instance.vectorShape = context.types.floatType();
    if (common != ScalarKind::None)
        instance.element = nearestElement(*instance.overload, common);
    return !isSettled || traitsOf(common).lowered == traitsOf(instance.element).lowered;
}

std::optional<ConversionCost> costOfCall(Context& context, const Instance& instance, Arguments arguments) {
    ConversionCost total = 0;
    size_t index = 0;
    for (const Parameter& parameter : instance.parameters()) {
        const Type* given = arguments[index++]->type;
        if (!isBasic(table.patternOf(parameter)))
            continue;
        const Type* wanted = typeOf(context.types, instance, table.patternOf(parameter));
        if (parameter.flags.has(ParameterFlag::Narrow) && !isLiteral(given->scalar) && bitsOf(given->scalar) == 64)
            return std::nullopt;
        if (parameter.flags.has(ParameterFlag::Out) && given->componentCount() != wanted->componentCount())
            return std::nullopt;
        const std::optional<ConversionCost> cost = given == wanted ? 0 : conversionCost(context, given, wanted);
        if (!cost)
            return std::nullopt;
        total += *cost;
    }
    return total;
}

/// The cheapest available overload; the first of equals.
std::optional<Instance> resolve(Context& context, Name name, Arguments arguments) {
    std::optional<Instance> best;
    ConversionCost bestCost = 0;
    for (const Overload& overload : table.find(name.text())) {
        Instance instance{&table, &overload};
        if (!instance.takes(arguments.size()) || closedGate(context, overload) || !bind(context, instance, arguments))
            continue;
        const std::optional<ConversionCost> cost = costOfCall(context, instance, arguments);
        if (cost && (!best || *cost < bestCost)) {
            best = instance;
            bestCost = *cost;
        }
        if (best && bestCost == 0)
            break;
    }
    return best;
}

/// Enums become integers. Literals take their default types unless another argument can give them one.
std::span<Expr*> prepare(Context& context, Arguments given) {
    const std::span<Expr*> arguments = context.arena.copy(given);
    for (Expr*& argument : arguments)
        argument = decay(context, argument);
    if (std::all_of(arguments.begin(), arguments.end(), [](const Expr* each) { return isLiteral(each->type->scalar); }))
        for (Expr*& argument : arguments)
            argument = resolveLiteral(context, argument);
    return arguments;
}

/// One of the lists of types that an overload takes.
std::string spellExample(Context& context, const Overload& overload) {
    const Instance example{
        &table, &overload, nearestElement(overload, ScalarKind::Float), context.types.floatType(), {3, 3, 3}};
    std::string text;
    for (const Parameter& parameter : example.parameters()) {
        const TypePattern& pattern = table.patternOf(parameter);
        text += text.empty() ? "" : ", ";
        text += parameter.flags.has(ParameterFlag::Out) ? "out " : "";
        text += isBasic(pattern) ? spell(typeOf(context.types, example, pattern), Language::Hlsl) : "string, ...";
    }
    return "(" + text + ")";
}

Expr* reportNoMatch(Context& context, Name name, Arguments arguments, SourceLoc loc) {
    const std::span<const Overload> overloads = table.find(name.text());
    if (std::all_of(overloads.begin(), overloads.end(),
                    [&](const Overload& each) { return closedGate(context, each); }))
        return context.fail(IntrinsicUnavailable, loc, name,
                            context.hlsl.names == HlslConvention::Dxc ? "-fspv-target-env=vulkan1.1" : "--target-env");
    context.diagnostics.report(NoMatchingIntrinsic, loc, name, spellArgumentTypes(context, arguments));
    std::string examples;
    for (const Overload& overload : overloads)
        if (const std::string example = spellExample(context, overload); examples.find(example) == std::string::npos)
            examples += (examples.empty() ? "" : " or ") + example;
    context.diagnostics.report(IntrinsicCandidate, loc, examples);
    return context.ast.invalid(loc);
}

/// A parameter may stand for shared memory, which only inlining shows.
bool isPrivate(const Expr* place) {
    const Variable* variable = rootVariable(place);
    return variable &&
           (variable->qualifiers.storage == Storage::Temporary || variable->qualifiers.storage == Storage::Global);
}

bool isPartOfTexel(const Expr* place) {
    for (const Expr* whole = selectedFrom(place); whole; whole = selectedFrom(whole))
        if (whole->is<TexelAccess>())
            return whole->type->componentCount() > 1;
    return false;
}

/// `select` also picks between two samplers or other objects, as `?:` does.
bool selectsObjects(Name name, Arguments arguments) {
    return arguments.size() == 3 && name == "select" && arguments[1]->type->isOpaque();
}

} // namespace

bool isIntrinsicFunction(Context&, Name name) { return !table.find(name.text()).empty(); }

void considerIntrinsicFunctions(SpellingGuess& guess) {
    for (const Family& family : table.families)
        guess.consider(table.textOf(family.name));
}

bool intrinsicAccepts(Context& context, Name name, Arguments arguments) {
    return selectsObjects(name, arguments) || resolve(context, name, prepare(context, arguments));
}

Expr* callIntrinsic(Context& context, Name name, Arguments given, SourceLoc loc) {
    if (std::any_of(given.begin(), given.end(), [](const Expr* argument) { return argument->isError(); }))
        return context.ast.invalid(loc);
    if (selectsObjects(name, given))
        return applyConditional(context, given[0], given[1], given[2], loc);
    const std::span<Expr*> arguments = prepare(context, given);
    const std::optional<Instance> instance = resolve(context, name, arguments);
    if (!instance)
        return reportNoMatch(context, name, arguments, loc);

    const std::span<const Parameter> parameters = instance->parameters();
    for (size_t index = 0; index < arguments.size(); ++index) {
        Expr*& argument = arguments[index];
        if (index >= parameters.size())
            argument = resolveLiteral(context, argument);
        else if (parameters[index].flags.has(ParameterFlag::Out) && !requireWritable(context, argument))
            return context.ast.invalid(loc);
        else if (const TypePattern& pattern = table.patternOf(parameters[index]);
                 isBasic(pattern) && !parameters[index].flags.has(ParameterFlag::Out))
            argument = convertImplicitly(context, argument, typeOf(context.types, *instance, pattern));
    }
    const Flags<Check> checks = instance->operation().checks;
    if (checks.has(Check::Atomic) && isPrivate(arguments[0]))
        return context.fail(AtomicDestination, loc, name, "'groupshared' or in a writable resource");
    if (checks.has(Check::Atomic) && isPartOfTexel(arguments[0]))
        return context.fail(AtomicDestination, loc, name, "a whole texel");

    if (checks.has(Check::Pixel))
        context.api->stageUses.push_back({context.current.function, name.text(), loc, Stage::Fragment});

    const Intrinsic* intrinsic = makeIntrinsic(context.compilation, *instance, name.text(), arguments);
    const Type* type = resultType(context.types, *instance, arguments);
    if (Constant* value = foldIntrinsic(context.ast, context.compilation, *intrinsic, type, arguments, loc))
        return value;
    Expr* call = context.ast.intrinsicCall(intrinsic, type, arguments, loc);
    if (checks.has(Check::NonUniform))
        call->flags.add(ExprFlag::NonUniform);
    return call;
}

} // namespace kiln::front::hlsl
