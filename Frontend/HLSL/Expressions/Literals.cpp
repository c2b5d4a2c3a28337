#include "HLSL/Expressions/Literals.h"

#include "Ast/Walk.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

/// The first of the types that the literal's form allows and that can hold it (HLSL 202x, [Lex.Literal.Int]).
ScalarKind firstFitting(uint64_t value, bool allowsSigned, bool allowsUnsigned, bool allows32Bits) {
    if (allows32Bits && allowsSigned && value <= INT32_MAX)
        return ScalarKind::Int;
    if (allows32Bits && allowsUnsigned && value <= UINT32_MAX)
        return ScalarKind::Uint;
    return allowsSigned && value <= INT64_MAX ? ScalarKind::Int64 : ScalarKind::Uint64;
}

ScalarKind integerKind(const Context& context, Syntax literal) {
    const uint64_t value = literal.intValue();
    const bool conforms = context.isAtLeast(hlslVersion202x);
    switch (literal.suffix()) {
    case LiteralSuffix::None:
        return conforms || value > INT64_MAX ? firstFitting(value, true, !literal.isDecimal(), true)
                                             : ScalarKind::LiteralInt;
    case LiteralSuffix::Unsigned: return firstFitting(value, false, true, true);
    case LiteralSuffix::Long: return firstFitting(value, true, !literal.isDecimal(), !conforms);
    case LiteralSuffix::UnsignedLong: return firstFitting(value, false, true, !conforms);
    case LiteralSuffix::LongLong: return firstFitting(value, true, true, false);
    default: return ScalarKind::Uint64;
    }
}

ScalarKind floatKind(const Context& context, Syntax literal) {
    switch (literal.suffix()) {
    case LiteralSuffix::None: return context.isAtLeast(hlslVersion202x) ? ScalarKind::Float : ScalarKind::LiteralFloat;
    case LiteralSuffix::Float: return ScalarKind::Float;
    case LiteralSuffix::Half: return context.halfKind();
    default: return ScalarKind::Double;
    }
}

ScalarKind widenedFor(ScalarKind kind, const Constant& constant) {
    for (const Scalar value : constant.values) {
        if (value.asInt() < INT32_MIN || value.asInt() > int64_t{UINT32_MAX})
            return ScalarKind::Int64;
        if (value.asInt() > INT32_MAX && kind == ScalarKind::Int)
            kind = ScalarKind::Uint;
    }
    return kind;
}

/// The first of int, uint and int64_t that holds every constant in a literal integer expression.
ScalarKind fittingKind(Expr* value) {
    ScalarKind kind = ScalarKind::Int;
    if (const auto* constant = value->as<Constant>())
        return widenedFor(kind, *constant);
    walk(value, [&kind](Node& node) {
        if (static_cast<Expr&>(node).type->scalar != ScalarKind::LiteralInt)
            return false;
        if (const auto* constant = node.as<Constant>())
            kind = widenedFor(kind, *constant);
        return true;
    });
    return kind;
}

ScalarKind workingKind(Expr* value, ScalarKind target) {
    if (value->type->scalar == ScalarKind::LiteralFloat)
        return isFloat(target) && !isLiteral(target) ? target : ScalarKind::Float;
    if (target == ScalarKind::Int64 || target == ScalarKind::Uint64)
        return ScalarKind::Int64;
    const ScalarKind fitting = fittingKind(value);
    return fitting == ScalarKind::Int64 && isInteger(target) ? ScalarKind::Uint : fitting;
}

void appendOperands(Expr& value, std::vector<Expr**>& operands) {
    const auto appendAll = [&operands](std::span<Expr*> list) {
        for (Expr*& operand : list)
            operands.push_back(&operand);
    };
    if (auto* binary = value.as<Binary>())
        operands.insert(operands.end(), {&binary->left, &binary->right});
    else if (auto* conditional = value.as<Conditional>())
        operands.insert(operands.end(), {&conditional->whenTrue, &conditional->whenFalse});
    else if (auto* unary = value.as<Unary>())
        operands.push_back(&unary->operand);
    else if (auto* index = value.as<Index>())
        operands.push_back(&index->base);
    else if (auto* swizzle = value.as<Swizzle>())
        operands.push_back(&swizzle->base);
    else if (auto* construct = value.as<Construct>())
        appendAll(construct->arguments);
    else if (auto* comma = value.as<Comma>())
        appendAll(comma->operands);
}

} // namespace

Expr* checkNumber(Context& context, Syntax literal) {
    const bool isWhole = literal.is(SyntaxKind::IntLiteral);
    const ScalarKind kind = isWhole ? integerKind(context, literal) : floatKind(context, literal);

    const Scalar value =
        isWhole ? Scalar::ofUint(literal.intValue()) : narrow(Scalar::ofFloat(literal.floatValue()), kind);
    Constant* constant = context.ast.constant(kind, value, literal.loc());
    constant->flags.add(ExprFlag::Literal);
    return constant;
}

Expr* settleLiteral(Context& context, Expr* value, ScalarKind target) {
    const ScalarKind literal = value->type->scalar;
    const ScalarKind kind = workingKind(value, target);
    if (value->is<Constant>())
        return context.ast.convert(value, kind);
    std::vector<Expr**> pending{&value};
    while (!pending.empty()) {
        Expr*& operand = *pending.back();
        pending.pop_back();
        if (operand->type->scalar != literal)
            continue;
        if (operand->is<Constant>()) {
            operand = context.ast.convert(operand, kind);
        } else {
            operand->type = context.types.withScalar(operand->type, kind);
            appendOperands(*operand, pending);
        }
    }
    return value;
}

} // namespace kiln::front::hlsl
