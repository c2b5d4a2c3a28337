// ESSL 3.20 section 4.7.3: an operation has the greatest precision of its operands, or else that of its consumer.
#include "GLSL/Expressions/Operations.h"

namespace kiln::front::glsl {
namespace {

using ir::NodeKind;
using ir::Precision;

bool acceptsPrecision(const ir::Expr* expr) {
    return expr->precision == Precision::None &&
           (hasPrecision(expr->type) || expr->type->withoutArrays()->scalar == ir::ScalarKind::Float16);
}

bool hasHighOperands(const ir::Expr* expr) {
    return expr->precision == Precision::None && expr->operationPrecision == Precision::High &&
           !expr->is<ir::IntrinsicCall>();
}

/// Hands `precision` to all operands but the first, and returns that, so that long chains need no recursion.
ir::Expr* propagateToLaterOperands(ir::Expr* expr, Precision precision) {
    const auto handTo = [precision](ir::Expr* first, std::span<ir::Expr* const> rest) {
        for (ir::Expr* operand : rest)
            propagatePrecision(operand, precision);
        return first;
    };
    switch (expr->kind) {
    case NodeKind::Unary: return expr->to<ir::Unary>().operand;
    case NodeKind::Convert: return expr->to<ir::Convert>().operand;
    case NodeKind::Swizzle: return expr->to<ir::Swizzle>().base;
    case NodeKind::Binary: return handTo(expr->to<ir::Binary>().left, {&expr->to<ir::Binary>().right, 1});
    case NodeKind::Assign: return handTo(expr->to<ir::Assign>().target, {&expr->to<ir::Assign>().value, 1});
    case NodeKind::Index: return handTo(expr->to<ir::Index>().base, {&expr->to<ir::Index>().index, 1});
    case NodeKind::Conditional:
        return handTo(expr->to<ir::Conditional>().whenFalse, {&expr->to<ir::Conditional>().whenTrue, 1});
    case NodeKind::Construct: return handTo(nullptr, expr->to<ir::Construct>().arguments);
    case NodeKind::Comma: return handTo(nullptr, expr->to<ir::Comma>().operands);
    case NodeKind::Call: return handTo(nullptr, expr->to<ir::Call>().arguments);
    case NodeKind::IntrinsicCall: return handTo(nullptr, expr->to<ir::IntrinsicCall>().arguments);
    default: return nullptr;
    }
}

} // namespace

bool hasPrecision(const ir::Type* type) {
    const ir::ScalarKind kind = type->withoutArrays()->scalar;
    return kind == ir::ScalarKind::Float || kind == ir::ScalarKind::Int || kind == ir::ScalarKind::Uint;
}

void propagatePrecision(ir::Expr* expr, Precision precision) {
    while (precision != Precision::None && expr && acceptsPrecision(expr)) {
        if (hasHighOperands(expr)) {
            expr->operationPrecision = Precision::None;
            if (expr->is<ir::Binary>() || expr->is<ir::Unary>())
                precision = Precision::High;
        }
        expr->precision = precision;
        expr = propagateToLaterOperands(expr, precision);
    }
}

void noteHighOperands(ir::Expr* result, std::span<ir::Expr* const> operands) {
    const auto isHigh = [](const ir::Expr* operand) {
        return operand->precision == Precision::High || hasHighOperands(operand);
    };
    if (result->precision == Precision::None && !result->is<ir::Constant>() && hasPrecision(result->type) &&
        std::any_of(operands.begin(), operands.end(), isHigh))
        result->operationPrecision = Precision::High;
}

void inheritPrecision(ir::Expr* result, std::span<ir::Expr* const> operands) {
    if (!hasPrecision(result->type))
        return;
    for (const ir::Expr* operand : operands)
        result->precision = std::max(result->precision, operand->precision);
    if (result->precision == Precision::None)
        noteHighOperands(result, operands);
    else if (!result->is<ir::Assign>() && std::any_of(operands.begin(), operands.end(), hasHighOperands))
        result->precision = Precision::High;
}

void unifyPrecision(ir::Expr* result, std::span<ir::Expr* const> operands) {
    inheritPrecision(result, operands);
    for (ir::Expr* operand : operands)
        propagatePrecision(operand, result->precision);
}

} // namespace kiln::front::glsl
