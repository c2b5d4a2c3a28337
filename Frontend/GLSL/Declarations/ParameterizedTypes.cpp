// The types that take arguments: cooperative matrices and vectors, tensors and long vectors.
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/Types.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(BadTypeArguments, "'{}' takes {}");

using ir::ParameterizedKind;
using ir::ScalarKind;
using ir::Type;

struct Signature {
    bool takesElement;
    uint32_t leastValues;
    uint32_t mostValues;
    std::string_view description;
};

/// By ParameterizedKind. The first value of NV's matrices is the width of their components.
constexpr Signature signatures[] = {
    {true, 4, 4, "<numeric scalar type, scope, rows, columns, use>"},
    {false, 4, 4, "<bits of a component, scope, rows, columns>"},
    {true, 1, 1, "<numeric scalar type, number of components>"},
    {false, 1, 2, "<dimensions> and an optional clamp mode"},
    {false, 1, 7, "<dimensions>, and optionally whether it has dimensions of its own and their permutation"},
    {true, 1, 1, "<scalar type, rank of 1 or more>"},
    {true, 1, 1, "<scalar type, number of components>"},
};

constexpr uint32_t lastMatrixUse = 2; ///< gl_MatrixUseAccumulator

constexpr Signature noArguments{false, 1, 0, "no arguments"};

constexpr std::pair<ScalarKind, Extension> tensorExtensions[] = {
    {ScalarKind::BFloat16, Extension::ARM_tensors_bfloat16},
    {ScalarKind::FloatE5M2, Extension::ARM_tensors_float_e5m2},
    {ScalarKind::FloatE4M3, Extension::ARM_tensors_float_e4m3}};

/// A constant becomes a `uint`, so that `8` and `8u` name one type. Null for anything but a constant of 0 or more.
ir::Expr* readValue(Context& context, Syntax argument) {
    if (argument.is(SyntaxKind::Type))
        return nullptr;
    ir::Expr* value = checkValue(context, argument);
    if (value->isError())
        return value;
    if (!value->type->isScalar() || ir::isFloat(value->type->scalar))
        return nullptr;
    if (value->has(ir::ExprFlag::SpecConstant))
        return value;
    const std::optional<int64_t> number = ir::constantInteger(value);
    if (!number || *number < 0 || *number > INT32_MAX)
        return nullptr;
    return value->type->scalar == ScalarKind::Bool
               ? value
               : context.ast.uintConstant(static_cast<uint32_t>(*number), value->loc);
}

uint32_t defaultOf(Context& context, ir::Expr* value) {
    const ir::Constant* known = defaultValue(context, value);
    return known ? static_cast<uint32_t>(known->values[0].asUint()) : 1;
}

/// Fills in the defaults and the `count`. False if the arguments make no type.
bool complete(Context& context, Type& type, std::vector<ir::TypeParameter>& values, ir::SourceLoc loc) {
    const auto append = [&](ir::Expr* value) { values.push_back({.value = value}); };
    const uint32_t first = defaultOf(context, values[0].value);
    const bool isNumeric = type.scalar != ScalarKind::Bool;
    switch (static_cast<ParameterizedKind>(type.variant)) {
    case ParameterizedKind::CooperativeMatrix: return isNumeric && defaultOf(context, values[3].value) <= lastMatrixUse;
    case ParameterizedKind::CooperativeMatrixNV:
        type.scalar = ir::scalarKindOf(ir::classOf(type.scalar), first);
        type.element = type.scalar == ScalarKind::None ? nullptr : context.types.scalar(type.scalar);
        values.erase(values.begin());
        return type.element != nullptr;
    case ParameterizedKind::TensorLayout:
        if (values.size() == 1)
            append(context.ast.uintConstant(0, loc));
        return first >= 1 && first <= 5;
    case ParameterizedKind::TensorView:
        if (values.size() == 1)
            append(context.ast.boolConstant(false, loc));
        while (values.size() < 2 + (values[0].value->is<ir::Constant>() ? std::min(first, 5U) : 5))
            append(context.ast.uintConstant(static_cast<uint32_t>(values.size()) - 2, loc));
        return first >= 1 && first <= 5;
    case ParameterizedKind::Tensor:
        for (const auto& [scalar, extension] : tensorExtensions)
            if (type.scalar == scalar)
                context.require(with({extension}), loc, "a tensor of", ir::traitsOf(scalar).glslName);
        [[fallthrough]];
    default:
        type.count = std::max(first, 1U);
        return (first >= 1 || !values[0].value->is<ir::Constant>()) &&
               (isNumeric || !type.is(ParameterizedKind::CooperativeVector));
    }
}

} // namespace

const Type* resolveParameterizedType(Context& context, const Type* kind, Syntax name) {
    const ir::NestingGuard guard(context.compilation, name.loc());
    const Signature& signature = kind->kind == ir::TypeKind::Parameterized ? signatures[kind->variant] : noArguments;
    const auto mismatch = [&] {
        context.diagnostics.report(BadTypeArguments, name.loc(), name.name(), signature.description);
        return context.types.error();
    };
    Type type = *kind;
    std::vector<ir::TypeParameter> values;
    for (const Syntax argument : name.child(1)) {
        if (signature.takesElement && !type.element) {
            if (!argument.is(SyntaxKind::Type) || argument.child(0))
                return mismatch();
            type.element = resolveType(context, argument);
            type.scalar = type.element->scalar;
            if (!type.element->isScalar() && type.element->kind != ir::TypeKind::SpirvType)
                return type.element->isError() ? type.element : mismatch();
            continue;
        }
        ir::Expr* value = readValue(context, argument);
        if (!value || value->isError())
            return value ? value->type : mismatch();
        // createTensorLayoutNV() and createTensorViewNV() take their arguments as `uint`.
        if (!signature.takesElement && !kind->isCooperativeMatrix() && value->type->scalar == ScalarKind::Int)
            value = context.ast.convert(value, ScalarKind::Uint);
        values.push_back({.value = value});
    }
    if (values.size() < signature.leastValues || values.size() > signature.mostValues ||
        !complete(context, type, values, name.loc()))
        return mismatch();
    if (type.is(ParameterizedKind::LongVector) && values[0].value->is<ir::Constant>() && type.count >= 2 &&
        type.count <= 4)
        return context.types.vector(type.scalar, type.count);
    if (type.isCooperativeMatrix() || type.is(ParameterizedKind::CooperativeVector))
        context.unit.usesVulkanMemoryModel = context.unit.usesStorageBufferClass = true;
    if (type.is(ParameterizedKind::Tensor))
        context.unit.usesStorageBufferClass = true;
    type.parameters = values;
    return context.types.intern(type);
}

} // namespace kiln::front::glsl
