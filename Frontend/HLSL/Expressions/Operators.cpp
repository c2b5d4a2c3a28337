#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(InvalidHlslOperand, "operator '{}' cannot be applied to '{}'");
KILN_ERROR(InvalidHlslOperands, "operator '{}' cannot be applied to '{}' and '{}'");
KILN_NOTE(OperatorIsComponentwise, "'*' works component by component; 'mul' gives the matrix product");
KILN_ERROR(ShortCircuitNeedsScalar,
           "'{}' needs a scalar condition in HLSL 2021, not '{}'; use '{}' for vectors and matrices");
KILN_ERROR(IncompatibleBranches, "the branches of '?:' have the incompatible types '{}' and '{}'");
KILN_ERROR(NeedsScalar, "{} must be a scalar, not '{}'");

bool isSingle(const Expr* value) { return value->type->isBasic() && value->type->componentCount() == 1; }

Expr* markEager(Expr* value) {
    if (value->is<Binary>() || value->is<Conditional>())
        value->flags.add(ExprFlag::Eager);
    return value;
}

Expr* reportOperands(Context& context, Op op, const Type* left, const Type* right, SourceLoc loc) {
    Expr* invalid = context.fail(InvalidHlslOperands, loc, spelling(op), left, right);
    if (op == Op::Multiply && left->isBasic() && right->isBasic() && (left->isMatrix() || right->isMatrix()))
        context.diagnostics.report(OperatorIsComponentwise, loc);
    return invalid;
}

/// The kind that an arithmetic, bitwise or shift operator computes in; None if it rejects its operands.
ScalarKind operationKind(Op op, ScalarKind left, ScalarKind right) {
    if ((isShift(op) || isBitwise(op)) && (isFloat(left) || isFloat(right)))
        return ScalarKind::None;
    const ScalarKind kind = isShift(op) ? left : commonScalar(left, right);
    return kind == ScalarKind::Bool ? ScalarKind::Int : kind;
}

/// To `type`, except that a scalar stays one: it goes with every component.
Expr* convertOperand(Context& context, Expr* operand, const Type* type) {
    return operand->type->isScalar() ? convertComponents(context, operand, type->scalar)
                                     : convertImplicitly(context, operand, type);
}

/// Only the low bits of a count matter. Lowering masks those that aren't constant.
Expr* convertShiftCount(Context& context, Expr* count, const Type* shifted) {
    count = resolveLiteral(context, count);
    const ScalarKind kind = count->type->scalar == ScalarKind::Bool ? ScalarKind::Int : count->type->scalar;
    count = convertOperand(context, count, context.types.withScalar(shifted, kind));
    if (!count->is<Constant>())
        return count;
    Expr* mask = context.ast.constant(kind, Scalar::ofUint(bitsOf(shifted->scalar) - 1), count->loc);
    return context.ast.binary(Op::BitAnd, count, mask, count->type, count->loc);
}

Expr* convertRightOperand(Context& context, Op op, Expr* right, const Type* type) {
    return isShift(op) ? convertShiftCount(context, right, type) : convertOperand(context, right, type);
}

Op specializedOp(Op op, const Type* left, const Type* right) {
    if (op == Op::Modulo)
        return Op::Remainder;
    const Type* whole = left->isScalar() ? right : left;
    if (op != Op::Multiply || left->isScalar() == right->isScalar() || whole->componentCount() == 1)
        return op;
    return whole->isMatrix() ? Op::MatrixTimesScalar : Op::VectorTimesScalar;
}

Expr* applyLogical(Context& context, Op op, Expr* left, Expr* right, const Type* type, SourceLoc loc) {
    const bool isScalar = isSingle(left) && isSingle(right);
    if (!isScalar && context.isAtLeast(2021))
        return context.fail(ShortCircuitNeedsScalar, loc, spelling(op), (isSingle(left) ? right : left)->type,
                            op == Op::LogicalAnd ? "and" : "or");
    const auto convert = [&](Expr* operand) {
        return isScalar ? convertToCondition(context, operand) : convertImplicitly(context, operand, type);
    };
    left = convert(left);
    Expr* result = context.ast.binary(op, left, convert(right), left->type, loc);
    return context.isAtLeast(2021) ? result : markEager(result);
}

Expr* applyComparison(Context& context, Op op, Expr* left, Expr* right, const Type* shape, SourceLoc loc) {
    if (isLiteral(commonScalar(left->type->scalar, right->type->scalar)) &&
        !(left->is<Constant>() && right->is<Constant>())) {
        left = resolveLiteral(context, left);
        right = resolveLiteral(context, right);
    }
    ScalarKind kind = commonScalar(left->type->scalar, right->type->scalar);
    if (kind == ScalarKind::Bool && op != Op::Equal && op != Op::NotEqual)
        kind = ScalarKind::Int;
    const Type* operands = context.types.withScalar(shape, kind);
    left = convertImplicitly(context, left, operands);
    return context.ast.binary(op, left, convertImplicitly(context, right, operands), shape, loc);
}

/// Whether computing in the target's own kind gives the same bits as converting there and back.
bool isSignBlind(Op op, ScalarKind target, ScalarKind operation) {
    return isInteger(target) && isInteger(operation) && bitsOf(target) == bitsOf(operation) && op != Op::Divide &&
           op != Op::Modulo;
}

Expr* applyCompoundAssignment(Context& context, Op op, Expr* target, Expr* value, SourceLoc loc) {
    const Type* stored = target->type->kind == TypeKind::Enum ? target->type->element : target->type;
    value = decay(context, value);
    const bool isShaped = stored->isBasic() && value->type->isBasic() && shapeCost(value->type, stored);
    ScalarKind kind = isShaped ? operationKind(op, stored->scalar, value->type->scalar) : ScalarKind::None;
    if (kind == ScalarKind::None)
        return reportOperands(context, op, target->type, value->type, loc);
    if (isSignBlind(op, stored->scalar, kind))
        kind = stored->scalar;
    const Type* type = context.types.withScalar(stored, kind);
    value = convertRightOperand(context, op, value, type);
    Expr* result = context.ast.assign(target, value, loc, specializedOp(op, type, value->type));
    if (auto* assignment = result->as<Assign>(); assignment && type != target->type)
        assignment->operationType = type;
    return result;
}

/// The type of both branches of a `?:` whose condition is a scalar; null if there is none.
const Type* commonBranchType(Context& context, const Type* left, const Type* right) {
    if (left->isBasic() && right->isBasic())
        return commonShape(context, left, right, commonScalar(left->scalar, right->scalar));
    if (conversionCost(context, right, left))
        return left;
    return conversionCost(context, left, right) ? right : nullptr;
}

} // namespace

Expr* applyUnary(Context& context, Op op, Expr* operand, SourceLoc loc) {
    if (!isIncrement(op))
        operand = decay(context, operand);
    else if (Expr* place = updatedPlace(operand))
        return context.ast.comma(std::array{operand, applyUnary(context, op, place, loc)}, loc);
    const ScalarKind kind = operand->type->scalar;
    if (!operand->type->isBasic() || (op == Op::BitNot && isFloat(kind)) ||
        (isIncrement(op) && kind == ScalarKind::Bool))
        return context.fail(InvalidHlslOperand, loc, spelling(op), operand->type);
    if (isIncrement(op) && !requireWritable(context, operand))
        return context.ast.invalid(loc);
    if (op == Op::LogicalNot)
        operand = convertComponents(context, operand, ScalarKind::Bool);
    else if (kind == ScalarKind::Bool)
        operand = convertComponents(context, operand, ScalarKind::Int);
    return context.ast.unary(op, operand, operand->type, loc);
}

Expr* applyBinary(Context& context, Op op, Expr* left, Expr* right, SourceLoc loc) {
    const Type* sharedEnum = left->type == right->type && left->type->kind == TypeKind::Enum ? left->type : nullptr;
    left = decay(context, left);
    right = decay(context, right);
    if (!left->type->isBasic() || !right->type->isBasic())
        return reportOperands(context, op, left->type, right->type, loc);
    const bool givesBool = isComparison(op) || isLogical(op);
    const ScalarKind kind = givesBool ? ScalarKind::Bool : operationKind(op, left->type->scalar, right->type->scalar);
    const Type* type = kind == ScalarKind::None ? nullptr : commonShape(context, left->type, right->type, kind);
    if (!type)
        return reportOperands(context, op, left->type, right->type, loc);
    if (isLogical(op))
        return applyLogical(context, op, left, right, type, loc);
    if (isComparison(op))
        return applyComparison(context, op, left, right, type, loc);

    left = isShift(op) ? convertImplicitly(context, left, type) : convertOperand(context, left, type);
    right = convertRightOperand(context, op, right, type);
    Expr* result = context.ast.binary(specializedOp(op, left->type, right->type), left, right, type, loc);
    // Unlike in C++, `FlagA | FlagB` is still of the enum's type.
    return sharedEnum ? context.ast.convert(result, sharedEnum) : result;
}

Expr* applyAssignment(Context& context, Op op, Expr* target, Expr* value, SourceLoc loc) {
    if (Expr* place = updatedPlace(target))
        return context.ast.comma(std::array{target, applyAssignment(context, op, place, value, loc)}, loc);
    if (!requireWritable(context, target) || value->isError())
        return context.ast.invalid(loc);
    if (op != Op::Assign)
        return applyCompoundAssignment(context, op, target, value, loc);
    return context.ast.assign(target, convertImplicitly(context, value, target->type), loc);
}

Expr* applyConditional(Context& context, Expr* condition, Expr* whenTrue, Expr* whenFalse, SourceLoc loc) {
    if (condition->isError() || whenTrue->isError() || whenFalse->isError())
        return context.ast.invalid(loc);
    if (whenTrue->type != whenFalse->type) {
        whenTrue = decay(context, whenTrue);
        whenFalse = decay(context, whenFalse);
    }
    const Type* type = commonBranchType(context, whenTrue->type, whenFalse->type);
    if (!type)
        return context.fail(IncompatibleBranches, loc, whenTrue->type, whenFalse->type);

    if (condition->type->isBasic() && !isSingle(condition) && type->isBasic()) {
        if (context.isAtLeast(2021))
            return context.fail(ShortCircuitNeedsScalar, condition->loc, "?:", condition->type, "select");
        const Type* branches = std::exchange(type, commonShape(context, condition->type, type, type->scalar));
        if (!type)
            return context.fail(InvalidHlslOperands, loc, "?:", condition->type, branches);
        condition = convertImplicitly(context, condition, context.types.withScalar(type, ScalarKind::Bool));
    } else {
        condition = convertToCondition(context, condition);
    }
    whenTrue = convertImplicitly(context, whenTrue, type);
    whenFalse = convertImplicitly(context, whenFalse, type);
    Expr* result = context.ast.conditional(condition, whenTrue, whenFalse, loc);
    const bool isFolded = result == whenTrue || result == whenFalse;
    return context.isAtLeast(2021) || !type->isBasic() || isFolded ? result : markEager(result);
}

Expr* convertToCondition(Context& context, Expr* value) {
    value = decay(context, value);
    // glslang tests the first component of a vector.
    if (!isSingle(value) && !(value->type->isVector() && context.hlsl.lenient))
        return context.fail(NeedsScalar, value->loc, "a condition", value->type);
    if (isSingle(value) && value->type->scalar != ScalarKind::Bool && !isLiteral(value->type->scalar))
        return context.ast.convert(value, context.types.boolType());
    return convertImplicitly(context, value, context.types.boolType());
}

Expr* convertToIndex(Context& context, Expr* value) {
    value = decay(context, value);
    if (!isSingle(value))
        return context.fail(NeedsScalar, value->loc, "an index or a selector", value->type);
    value = resolveLiteral(context, value);
    const ScalarKind kind = value->type->scalar;
    return convertImplicitly(context, value, context.types.scalar(isInteger(kind) ? kind : ScalarKind::Uint));
}

} // namespace kiln::front::hlsl
