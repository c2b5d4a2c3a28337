#include "GLSL/Builtins/Builtins.h"

#include "Ast/Mangle.h"
#include "Check/Lookup.h"
#include "Fold/Intrinsics.h"
#include "GLSL/Builtins/Checks.h"
#include "GLSL/Context.h"
#include "GLSL/Expressions/Overloads.h"

namespace kiln::front::glsl {

using namespace builtins;
using namespace ir;

namespace {

KILN_ERROR(NoDerivativeGroup,
           "'{}' needs the layout 'derivative_group_quadsKHR' or 'derivative_group_linearKHR' before it");

namespace generated {
using enum Extension;
using enum Stage;
#include "Builtins/GlslGates.inc"
} // namespace generated

using Arguments = std::span<Expr* const>;
constexpr const Table& table = glslTable;

/// Null if the overload is available.
const Gate* closedGate(const Context& context, const Overload& overload) {
    const GateUse* use =
        table.closedGate(overload, [&](size_t gate) { return context.allows(generated::gates[gate]); });
    return use ? &generated::gates[use->gate] : nullptr;
}

bool exists(const Context& context, const Overload& overload) {
    return context.options.glsl.relaxedVulkan.enabled || !table.operationOf(overload).checks.has(Check::Relaxed);
}

bool couldBeAvailable(const Context& context, const Overload& overload) {
    return exists(context, overload) && !table.closedGate(overload, [&](size_t gate) {
        return context.allows(generated::gates[gate]) || context.features.couldAllow(generated::gates[gate]);
    });
}

bool isLongVector(const Type* type) {
    return type->is(ParameterizedKind::LongVector) || type->is(ParameterizedKind::CooperativeVector);
}

bool bindSize(Instance& instance, uint8_t size, uint32_t actual) {
    if (size >= sizeN && instance.sizeOf(size) == 0)
        instance.sizes[size - sizeN] = actual;
    return instance.sizeOf(size) == actual;
}

/// No conversion of GLSL changes a shape, so the arguments settle every variable but the element type.
bool bindShape(Context& context, Instance& instance, const TypePattern& pattern, const Type* type) {
    const auto bindWhole = [&](const Type*& bound) {
        bound = bound ? bound : type;
        return bound == type || sameType(context.types.withScalar(bound, type->scalar), type);
    };
    if (pattern.arrayLength != 0) {
        if (!type->isArray() || type->arraySize() != pattern.arrayLength)
            return false;
        type = type->element;
    }
    switch (pattern.form) {
    case Form::Scalar: return type->isScalar();
    case Form::Generic: return (type->isScalarOrVector() || isLongVector(type)) && bindWhole(instance.shape);
    case Form::Vector:
        if (isLongVector(type))
            return pattern.first == sizeN && bindSize(instance, sizeN, UINT32_MAX) && bindWhole(instance.vectorShape);
        return type->isVector() && bindSize(instance, pattern.first, type->count);
    default:
        return type->isMatrix() && bindSize(instance, pattern.first, type->count) &&
               bindSize(instance, pattern.second, type->element->count);
    }
}

bool bindShapes(Context& context, Instance& instance, Arguments arguments) {
    if (!instance.takes(arguments.size()) || !exists(context, *instance.overload))
        return false;
    size_t index = 0;
    for (const Parameter& parameter : instance.parameters()) {
        const TypePattern& pattern = table.patternOf(parameter);
        const Expr& argument = *arguments[index++];
        if (!(isBasic(pattern) ? bindShape(context, instance, pattern, argument.type)
                               : matchOpaque(instance, pattern, argument)))
            return false;
    }
    return true;
}

/// Whether `suits(argument's kind, parameter's kind, parameter)` holds throughout.
template <class Suits>
bool elementsSuit(const Instance& instance, Arguments arguments, const Suits& suits) {
    size_t index = 0;
    for (const Parameter& parameter : instance.parameters()) {
        const TypePattern& pattern = table.patternOf(parameter);
        const ScalarKind given = arguments[index++]->type->withoutArrays()->scalar;
        if (isBasic(pattern) &&
            !suits(given, pattern.scalar == ScalarKind::None ? instance.element : pattern.scalar, parameter))
            return false;
    }
    return true;
}

bool bindExactly(Context& context, Instance& instance, Arguments arguments) {
    if (!bindShapes(context, instance, arguments))
        return false;
    for (size_t index = 0; index < instance.parameters().size() && instance.element == ScalarKind::None; ++index) {
        const TypePattern& pattern = table.patternOf(instance.parameters()[index]);
        if (isBasic(pattern) && pattern.scalar == ScalarKind::None) {
            instance.element = arguments[index]->type->scalar;
            if (!instance.overload->elements.has(instance.element))
                return false;
        }
    }
    return elementsSuit(instance, arguments,
                        [](ScalarKind given, ScalarKind wanted, const Parameter&) { return given == wanted; });
}

/// Calls `visit` with the instance for each element type that it may still have.
template <class Visit>
void forEachElement(Instance instance, const Visit& visit) {
    const auto elements = instance.overload->elements;
    if (elements.empty() || instance.element != ScalarKind::None)
        return visit(instance);
    for (uint32_t rest = elements.bits(); rest != 0; rest &= rest - 1) {
        instance.element = ScalarKind(std::countr_zero(rest));
        visit(instance);
    }
}

/// The instance as a function, for the rules that builtin and user functions share. `arguments` may be empty.
Function* declare(Context& context, Name name, const Instance& instance, Arguments arguments) {
    static constexpr Intrinsic placeholder;
    Function* function = context.arena.make<Function>();
    function->name = name;
    function->returnType = resultType(context.types, instance, arguments);
    function->intrinsic = &placeholder;
    function->detail = context.arena.make<Instance>(instance);
    const std::span<const Parameter> parameters = instance.parameters();
    function->parameters = context.arena.array<Variable*>(std::max(parameters.size(), arguments.size()));
    for (size_t index = 0; index < function->parameters.size(); ++index) {
        const Expr* argument = index < arguments.size() ? arguments[index] : nullptr;
        Variable* variable = function->parameters[index] = context.arena.make<Variable>();
        variable->qualifiers.storage = Storage::ParameterIn;
        if (index >= parameters.size()) {
            variable->type = arguments[index]->type;
            continue;
        }
        const Parameter& parameter = parameters[index];
        variable->type = typeOf(context.types, instance, table.patternOf(parameter), argument);
        if (parameter.flags.has(ParameterFlag::Out))
            variable->qualifiers.storage =
                parameter.flags.has(ParameterFlag::In) ? Storage::ParameterInOut : Storage::ParameterOut;
    }
    return function;
}

/// Rows may overlap; the first one wins.
void addCandidate(Context& context, ArenaList<Function*>& candidates, Function* function) {
    const auto isSame = [function](const Function* other) {
        return std::equal(other->parameters.begin(), other->parameters.end(), function->parameters.begin(),
                          function->parameters.end(),
                          [](const Variable* left, const Variable* right) { return left->type == right->type; });
    };
    if (std::none_of(candidates.begin(), candidates.end(), isSame))
        candidates.push(context.arena, function);
}

/// Keeps the overload that is nearest to being available, to explain why a call has none.
struct NearMiss {
    const Gate* gate = nullptr;
    bool needsOnlyExtension = false;

    void note(const Context& context, const Overload& overload, const Gate* closed) {
        if (needsOnlyExtension)
            return;
        needsOnlyExtension = couldBeAvailable(context, overload);
        if (!gate || needsOnlyExtension)
            gate = closed;
    }
};

/// The available instances that the arguments can be converted for.
ArenaList<Function*> viableCandidates(Context& context, Name name, Arguments arguments, NearMiss& miss) {
    const auto converts = [&](ScalarKind given, ScalarKind wanted, const Parameter& parameter) {
        return (!parameter.flags.has(ParameterFlag::In) || convertsImplicitly(context, given, wanted)) &&
               (!parameter.flags.has(ParameterFlag::Out) || convertsImplicitly(context, wanted, given));
    };
    ArenaList<Function*> candidates;
    for (const Overload& overload : table.find(name.text())) {
        Instance shaped{&table, &overload};
        if (!bindShapes(context, shaped, arguments))
            continue;
        forEachElement(shaped, [&](const Instance& instance) {
            if (!elementsSuit(instance, arguments, converts))
                return;
            if (const Gate* closed = closedGate(context, overload))
                miss.note(context, overload, closed);
            else
                addCandidate(context, candidates, declare(context, name, instance, arguments));
        });
    }
    return candidates;
}

std::optional<Instance> exactMatch(Context& context, Name name, Arguments arguments) {
    for (const Overload& overload : table.find(name.text())) {
        Instance instance{&table, &overload};
        if (bindExactly(context, instance, arguments) && !closedGate(context, overload))
            return instance;
    }
    return std::nullopt;
}

/// Converts the arguments that are read, and checks that each can be read or written.
bool pass(Context& context, const Instance& instance, std::span<Expr*> arguments, SourceLoc loc) {
    const std::span<const Parameter> parameters = instance.parameters();
    bool isFine = true;
    for (size_t index = 0; index < arguments.size(); ++index) {
        Expr*& argument = arguments[index];
        const bool isFixed = index < parameters.size();
        const auto flags = isFixed ? parameters[index].flags : ParameterFlag::In;
        const TypePattern* pattern = isFixed ? &table.patternOf(parameters[index]) : nullptr;
        // The memory qualifiers of images and buffers have rules of their own.
        if (flags.has(ParameterFlag::In) && flags.has(ParameterFlag::Out))
            noteUpdate(context, argument, loc);
        else if (flags.has(ParameterFlag::In) && (argument->type->isBasic() || argument->type->isStruct()))
            isFine &= requireReadable(context, argument, loc);
        if (flags.has(ParameterFlag::Out))
            isFine &= requireWritable(context, argument, loc, "an 'out' argument");
        else if (pattern && isBasic(*pattern) && pattern->arrayLength == 0)
            argument = context.ast.convert(argument, typeOf(context.types, instance, *pattern));
    }
    return isFine;
}

Precision declaredPrecision(const Context& context, const Parameter& parameter) {
    return parameter.flags.has(ParameterFlag::PrecisionInEsOnly) && !context.isEs() ? Precision::None
                                                                                    : parameter.precision;
}

/// ESSL 3.20, sections 4.7.3 and 8: the operation has the highest precision of its operands and its parameters.
void assignPrecision(const Context& context, const Instance& instance, IntrinsicCall& call) {
    const PrecisionRule rule = instance.operation().precision;
    const std::span<const Parameter> parameters = instance.parameters();
    const size_t counted = rule < PrecisionRule::AllArguments ? size_t(rule) : parameters.size();
    Precision operation = Precision::None;
    for (size_t index = 0; index < counted; ++index)
        operation = std::max({operation, call.arguments[index]->precision, parameters[index].precision});

    if (operation != Precision::None && hasPrecision(call.type))
        for (Expr* argument : call.arguments)
            propagatePrecision(argument, operation);
    const Precision declared = declaredPrecision(context, table.resultOf(*instance.overload));
    if (rule == PrecisionRule::Image)
        call.precision = call.arguments[0]->precision;
    else if (call.type->scalar != ScalarKind::Bool)
        call.precision = declared != Precision::None ? declared : operation;
    call.operationPrecision = operation;
}

Expr* makeCall(Context& context, Name name, const Instance& instance, std::span<Expr*> arguments, SourceLoc loc) {
    // Under `#extension ... : warn` an open gate warns.
    bool differentiates = false;
    for (const GateUse& use : table.gatesOf(*instance.overload)) {
        if (const Gate& gate = generated::gates[use.gate]; gate.extensionsUsed != 0 && context.allows(gate)) {
            context.require(gate, loc, "function", name.text());
            differentiates |= gate.extensions()[0] == Extension::KHR_compute_shader_derivatives;
        }
    }
    if (differentiates && context.features.isSpirv() &&
        !context.entry.layout.has(spv::ExecutionMode::DerivativeGroupQuadsKHR) &&
        !context.entry.layout.has(spv::ExecutionMode::DerivativeGroupLinearKHR))
        context.diagnostics.report(NoDerivativeGroup, loc, name);
    if (!pass(context, instance, arguments, loc))
        return context.ast.invalid(loc);

    Intrinsic* intrinsic = makeIntrinsic(context.compilation, instance, name.text(), arguments);
    if (instance.operation().checks.has(Check::Legacy) &&
        (context.features.profile() == GlslProfile::Core || context.features.atLeast(never, 300))) {
        intrinsic->dumpName = mangledName(context.compilation, *declare(context, name, instance, arguments));
        intrinsic->flags.add(IntrinsicFlag::DumpsAsCall);
    }
    BuiltinCall checked{name, instance, arguments, intrinsic, resultType(context.types, instance, arguments), loc};
    checkBuiltinCall(context, checked);
    if (Constant* value = foldIntrinsic(context.ast, context.compilation, *intrinsic, checked.type, arguments, loc))
        return value;

    Expr* call = context.ast.intrinsicCall(intrinsic, checked.type, arguments, loc);
    if (call->isError())
        return call;
    call->storage = Storage::Global;
    if (context.obeysPrecision())
        assignPrecision(context, instance, call->to<IntrinsicCall>());
    return call;
}

/// Calls `visit` with the instance for each value that its shape variables can have.
template <class Visit>
void forEachShape(Context& context, Instance instance, const Visit& visit) {
    bool isGeneric = false;
    std::array<bool, 3> isVariable{};
    for (const Parameter& parameter : instance.parameters()) {
        const TypePattern& pattern = table.patternOf(parameter);
        isGeneric |= pattern.form == Form::Generic;
        for (const uint8_t size : {pattern.first, pattern.second})
            if (isBasic(pattern) && size >= sizeN)
                isVariable[size - sizeN] = true;
    }
    auto& [n, columns, rows] = instance.sizes;
    for (n = isGeneric ? 1 : 2; n <= (isGeneric || isVariable[0] ? 4U : 2U); ++n) {
        instance.shape = context.types.scalarOrVector(ScalarKind::Float, n);
        for (columns = 2; columns <= (isVariable[1] ? 4U : 2U); ++columns)
            for (rows = 2; rows <= (isVariable[2] ? 4U : 2U); ++rows)
                visit(instance);
    }
}

/// The few overloads that come closest to the call, to show beside an error.
std::span<Function* const> examples(Context& context, Name name, Arguments arguments) {
    constexpr size_t limit = 4;
    const auto isPlain = [](const Variable* parameter) {
        return bitsOf(parameter->type->isImage() ? parameter->type->element->scalar : parameter->type->scalar) == 32;
    };
    const auto closeness = [&](const Function* function) {
        size_t score = std::ranges::all_of(function->parameters, isPlain) ? 1 : 0;
        for (size_t index = 0; index < arguments.size(); ++index)
            if (function->parameters[index]->type == arguments[index]->type)
                score += arguments[index]->type->isOpaque() ? 4 : 2;
        return score;
    };
    ArenaList<Function*> found;
    for (Function* function : builtinOverloads(context, name))
        if (function->parameters.size() == arguments.size())
            found.push(context.arena, function);
    std::ranges::stable_sort(found, std::greater(), closeness);
    return found.span().first(std::min<size_t>(found.size(), limit));
}

} // namespace

bool isBuiltinFunction(Context&, Name name) { return !table.find(name.text()).empty(); }

void considerBuiltinFunctions(const Context& context, SpellingGuess& guess) {
    for (const Family& family : table.families)
        if (!closedGate(context, table.overloads[family.overloads.first]))
            guess.consider(table.textOf(family.name));
}

std::span<Function* const> builtinOverloads(Context& context, Name name) {
    ArenaList<Function*> functions;
    for (const Overload& overload : table.find(name.text())) {
        if (!exists(context, overload) || closedGate(context, overload))
            continue;
        forEachShape(context, {&table, &overload}, [&](const Instance& shaped) {
            forEachElement(shaped, [&](const Instance& instance) {
                addCandidate(context, functions, declare(context, name, instance, {}));
            });
        });
    }
    return functions.span();
}

bool builtinMatchesExactly(Context& context, Name name, Arguments arguments) {
    return exactMatch(context, name, arguments).has_value();
}

Expr* callBuiltin(Context& context, Name name, std::span<Expr*> arguments, SourceLoc loc) {
    if (std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) { return argument->isError(); }))
        return context.ast.invalid(loc);
    if (const std::optional<Instance> instance = exactMatch(context, name, arguments))
        return makeCall(context, name, *instance, arguments, loc);

    NearMiss miss;
    std::span<Function* const> candidates = viableCandidates(context, name, arguments, miss).span();
    if (candidates.empty() && !miss.gate && builtinOverloads(context, name).empty())
        miss.gate = closedGate(context, table.find(name.text()).front());
    if (candidates.empty() && miss.gate) {
        context.require(*miss.gate, loc, "this overload of", name.text());
        return context.ast.invalid(loc);
    }
    if (candidates.empty())
        candidates = examples(context, name, arguments);
    const Function* best = resolveOverload(context, name, candidates, arguments, loc);
    if (!best)
        return context.ast.invalid(loc);
    Expr* call = makeCall(context, name, *static_cast<const Instance*>(best->detail), arguments, loc);
    IntrinsicCall* node = call->as<IntrinsicCall>();
    return node ? convertOutArguments(context, *best, call, node->arguments) : call;
}

} // namespace kiln::front::glsl
