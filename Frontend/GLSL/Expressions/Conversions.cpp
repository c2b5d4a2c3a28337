// Implicit conversions: GLSL 4.60 section 4.1.10 and GL_EXT_shader_explicit_arithmetic_types.
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Expressions/Overloads.h"
#include "GLSL/Extensions/TypeGates.h"

namespace kiln::front::glsl {
namespace {

using ir::ScalarKind;
using enum Extension;

KILN_ERROR(GlslCannotConvert, "cannot {} '{}' with a value of type '{}'");
KILN_NOTE(GlslConvertExplicitly, "convert it with a constructor: '{}(...)'");
KILN_ERROR(GlslConditionNotBool, "a condition must be of type 'bool', not '{}'");

/// Every conversion that some version or extension has.
bool widens(ScalarKind from, ScalarKind to) {
    const unsigned fromBits = ir::bitsOf(from);
    const unsigned toBits = ir::bitsOf(to);
    if (ir::isInteger(from) && ir::isInteger(to))
        return toBits > fromBits || (toBits == fromBits && ir::isUnsigned(to));
    if (ir::isInteger(from))
        return ir::isFloat(to) && to <= ScalarKind::Double && toBits >= fromBits;
    return ir::isFloat(from) && ir::isFloat(to) && toBits > fromBits;
}

const Gate* arithmeticGate(ScalarKind kind) {
    switch (kind) {
    case ScalarKind::Float16: return &gates::float16Arithmetic;
    case ScalarKind::Int16:
    case ScalarKind::Uint16: return &gates::int16Arithmetic;
    case ScalarKind::Int8:
    case ScalarKind::Uint8: return &gates::int8Arithmetic;
    default: return nullptr;
    }
}

} // namespace

bool hasExplicitArithmeticTypes(const Context& context) {
    return context.features.enabledAny(
        {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int8,
         EXT_shader_explicit_arithmetic_types_int16, EXT_shader_explicit_arithmetic_types_int32,
         EXT_shader_explicit_arithmetic_types_int64, EXT_shader_explicit_arithmetic_types_float16,
         EXT_shader_explicit_arithmetic_types_float32, EXT_shader_explicit_arithmetic_types_float64, NV_gpu_shader5});
}

bool hasArithmetic(const Context& context, ScalarKind kind) {
    const Gate* gate = arithmeticGate(kind);
    return !gate || context.allows(*gate);
}

bool requireArithmetic(Context& context, const ir::Type* type, ir::SourceLoc loc, std::string_view operation) {
    return !type->contains([&](const ir::Type& part) {
        return part.isBasic() && !hasArithmetic(context, part.scalar) &&
               !context.require(*arithmeticGate(part.scalar), loc, std::string(operation) + " on type",
                                ir::traitsOf(part.scalar).glslName);
    });
}

bool convertsImplicitly(const Context& context, ScalarKind from, ScalarKind to) {
    if (from == to)
        return true;
    if (!widens(from, to) || !context.features.atLeast(120, 310))
        return false;
    const bool toUnsigned = from == ScalarKind::Int && to == ScalarKind::Uint;
    const bool hasExplicitTypes = hasExplicitArithmeticTypes(context);
    if (context.isEs() && !hasExplicitTypes)
        return ir::bitsOf(from) == 32 && ir::bitsOf(to) == 32 &&
               context.features.enabled(EXT_shader_implicit_conversions);
    if (toUnsigned)
        return context.version() >= 400 ||
               context.features.enabledAny({ARB_gpu_shader5, NV_gpu_shader5, EXT_shader_implicit_conversions});
    if (hasExplicitTypes)
        return ir::isFloat(from) == ir::isFloat(to) || (hasArithmetic(context, from) && hasArithmetic(context, to));
    if (to == ScalarKind::Double && !context.allows(gates::doubles))
        return false;
    return hasArithmetic(context, from) && hasArithmetic(context, to) &&
           !(from == ScalarKind::Uint && to == ScalarKind::Int64);
}

bool convertsImplicitly(const Context& context, const ir::Type* from, const ir::Type* to) {
    if (ir::sameType(from, to))
        return true;
    if (from->is(ir::ParameterizedKind::LongVector) && to->is(ir::ParameterizedKind::LongVector))
        return ir::sameParameters(*from, *to) && convertsImplicitly(context, from->scalar, to->scalar);
    return from->isBasic() && from->kind == to->kind && from->count == to->count &&
           from->componentCount() == to->componentCount() && convertsImplicitly(context, from->scalar, to->scalar);
}

ir::Expr* convertImplicitly(Context& context, ir::Expr* expr, const ir::Type* to) {
    if (ir::sameType(expr->type, to) || expr->isError())
        return expr;
    if (!convertsImplicitly(context, expr->type, to))
        return nullptr;
    // length() made an `int` of a specialized size that has the wanted type already.
    if (const auto* length = expr->as<ir::Convert>();
        length && length->has(ir::ExprFlag::Implicit) && length->operand->type == to)
        return length->operand;
    ir::Expr* converted = context.ast.convert(expr, to);
    noteHighOperands(converted, {&expr, 1});
    return converted;
}

ir::Expr* convertOrFail(Context& context, ir::Expr* expr, const ir::Type* type, ir::SourceLoc loc,
                        std::string_view purpose) {
    if (ir::Expr* converted = convertImplicitly(context, expr, type))
        return converted;
    context.diagnostics.report(GlslCannotConvert, loc, purpose, type, expr->type);
    if (type->isScalarOrVector() && expr->type->isScalarOrVector() &&
        (expr->type->isScalar() || expr->type->count >= type->count))
        context.diagnostics.report(GlslConvertExplicitly, loc, type);
    return context.ast.invalid(loc);
}

ir::Expr* requireBool(Context& context, ir::Expr* expr, ir::SourceLoc loc) {
    return expr->type == context.types.boolType() ? expr : context.fail(GlslConditionNotBool, loc, expr->type);
}

} // namespace kiln::front::glsl
