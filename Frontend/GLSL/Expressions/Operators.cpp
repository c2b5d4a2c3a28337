// GLSL 4.60 sections 5.8 and 5.9.
#include "Ast/Walk.h"
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Expressions/Overloads.h"
#include "GLSL/Extensions/TypeGates.h"

namespace kiln::front::glsl {
namespace {

using ir::Expr;
using ir::Op;
using ir::ScalarKind;
using ir::Type;

KILN_ERROR(GlslInvalidOperand, "invalid operand to '{}': '{}'");
KILN_ERROR(GlslInvalidOperands, "invalid operands to '{}': '{}' and '{}'");
KILN_NOTE(GlslCompareComponents, "vectors are ordered with 'lessThan' and its kin");
KILN_NOTE(GlslUseMod, "the remainder of floating-point values is 'mod(x, y)'");
KILN_ERROR(GlslOperandCannotBe, "an operand of '{}' cannot be {}");

constexpr Gate integerOperators = since(130, 300);

/// What an operator means for two operand types; no type if it has no meaning.
struct Operation {
    Op op{};
    const Type* type = nullptr;
};

bool hasMath(ScalarKind kind) { return kind != ScalarKind::Bool && kind <= ScalarKind::Double; }

Operation product(ir::TypeTable& types, const Type* left, const Type* right) {
    if (left->isMatrix() && right->isMatrix()) {
        const bool fits = left->count == right->element->count;
        return {Op::MatrixTimesMatrix, fits ? types.matrix(left->scalar, right->count, left->element->count) : nullptr};
    }
    if (left->isMatrix() && right->isVector())
        return {Op::MatrixTimesVector, left->count == right->count ? left->element : nullptr};
    if (left->isVector() && right->isMatrix())
        return {Op::VectorTimesMatrix,
                left->count == right->element->count ? types.vector(left->scalar, right->count) : nullptr};
    if (left->isScalar() == right->isScalar())
        return {Op::Multiply, left == right ? left : nullptr};
    const Type* scaled = left->isScalar() ? right : left;
    return {scaled->isVector() || isParameterizedVector(scaled) ? Op::VectorTimesScalar : Op::MatrixTimesScalar,
            scaled};
}

/// Cooperative matrices and vectors: componentwise with their own type, and scaled by a scalar.
Operation parameterizedOperation(ir::TypeTable& types, Op op, const Type* left, const Type* right) {
    const bool takesIntegerOperators = isParameterizedVector(left) && ir::isInteger(left->scalar);
    if (ir::isShift(op) && takesIntegerOperators)
        return {op, ir::isInteger(right->scalar) && types.withScalar(right, left->scalar) == left ? left : nullptr};
    if (left->scalar != right->scalar || !hasMath(left->scalar) || left->is(ir::ParameterizedKind::Tensor))
        return {};
    if (op == Op::Multiply && !left->isVector() && !left->isMatrix() && !right->isVector() && !right->isMatrix())
        return product(types, left, right);
    return {op, left == right && (op <= Op::Divide || (takesIntegerOperators && op <= Op::BitXor)) ? left : nullptr};
}

/// The operands have been converted.
Operation operationOn(ir::TypeTable& types, Op op, const Type* left, const Type* right) {
    if (left->kind == ir::TypeKind::Parameterized || right->kind == ir::TypeKind::Parameterized)
        return parameterizedOperation(types, op, left, right);
    if (op == Op::Equal || op == Op::NotEqual) {
        const bool isComparable = left->isAggregate() || (left->isBasic() && left->scalar <= ScalarKind::Double);
        return {op, isComparable && ir::sameType(left, right) ? types.boolType() : nullptr};
    }
    if (!left->isBasic() || !right->isBasic())
        return {};
    if (ir::isLogical(op))
        return {op, left == types.boolType() && left == right ? left : nullptr};
    if (ir::isShift(op)) {
        const bool fits = ir::isInteger(left->scalar) && ir::isInteger(right->scalar) &&
                          (right->isScalar() || right->count == left->count);
        return {op, fits ? left : nullptr};
    }
    if (left->scalar != right->scalar || !hasMath(left->scalar) ||
        ((op == Op::Modulo || ir::isBitwise(op)) && !ir::isInteger(left->scalar)))
        return {};
    if (ir::isComparison(op))
        return {op, left->isScalar() && right->isScalar() ? types.boolType() : nullptr};
    if (op == Op::Multiply)
        return product(types, left, right);
    if (left->isScalar())
        return {op, right};
    return {op, right->isScalar() || left == right ? left : nullptr};
}

Expr* withComponents(Context& context, Expr* expr, ScalarKind kind) {
    return (expr->type->isBasic() || isLongVector(expr->type)) && kind != ScalarKind::None
               ? convertImplicitly(context, expr, context.types.withScalar(expr->type, kind))
               : nullptr;
}

void convertToCommonKind(Context& context, Expr*& left, Expr*& right) {
    if (left->type->scalar == right->type->scalar)
        return;
    if (Expr* converted = withComponents(context, right, left->type->scalar))
        right = converted;
    else if (Expr* convertedLeft = withComponents(context, left, right->type->scalar))
        left = convertedLeft;
}

/// A scalar operand stands for each component of a long vector; only floats can be scaled as they are.
Expr* spreadScalar(Context& context, Op op, Expr* operand, const Type* other) {
    if (!operand->type->isScalar() || !isLongVector(other) || (op == Op::Multiply && ir::isFloat(other->scalar)))
        return operand;
    return context.ast.construct(context.types.withScalar(other, operand->type->scalar), {&operand, 1}, operand->loc);
}

/// What may be copied or compared as a whole.
bool checkWholeValue(Context& context, const Expr* operand, std::string_view op, ir::SourceLoc loc) {
    const Type* type = operand->type;
    if (type->isBasic())
        return true;
    const auto refuse = [&](std::string_view what) {
        context.diagnostics.report(GlslOperandCannotBe, loc, op, what);
        return false;
    };
    if (type->containsOpaque() && !context.features.enabled(Extension::ARB_bindless_texture))
        return refuse("or contain an opaque type");
    if (type->withoutArrays()->isBlock())
        return refuse("a block");
    if (type->contains([](const Type& part) { return part.isUnsizedArray(); }))
        return refuse("an array without a size");
    if (op != "=" && op != "?:" &&
        type->contains([](const Type& part) { return part.sizeExpression || part.isReference(); }))
        return refuse("or contain a reference, or an array sized by a specialization constant");
    if (type->contains([](const Type& part) { return part.isArray(); }) &&
        !context.require(gates::arrayValues, loc, "using a whole array with", op))
        return false;
    return requireArithmetic(context, type, loc, "copying a whole struct or array");
}

bool checkOperands(Context& context, Op op, const Expr* left, const Expr* right, ir::SourceLoc loc) {
    if ((op == Op::Modulo || ir::isShift(op) || ir::isBitwise(op)) &&
        !context.require(integerOperators, loc, "operator", ir::spelling(op)))
        return false;
    if ((op == Op::Equal || op == Op::NotEqual) && !checkWholeValue(context, left, ir::spelling(op), loc))
        return false;
    return requireArithmetic(context, left->type, loc, "arithmetic") &&
           requireArithmetic(context, right->type, loc, "arithmetic");
}

void setBinaryPrecision(Expr* result, Op op, Expr* left, Expr* right) {
    if (!ir::isShift(op)) {
        unifyPrecision(result, std::array{left, right});
        return;
    }
    inheritPrecision(result, {&left, 1});
}

Expr* invalidOperands(Context& context, Syntax syntax, std::string_view op, const Type* left, const Type* right) {
    context.diagnostics.report(GlslInvalidOperands, syntax.loc(), op, left, right)
        .underline({syntax.beginLoc(), syntax.endLoc()});
    return context.ast.invalid(syntax.loc());
}

Expr* applyBinary(Context& context, Syntax syntax, Expr* left, Expr* right) {
    const Op op = syntax.op();
    const ir::SourceLoc loc = syntax.loc();
    if (left->isError() || right->isError() || !checkOperands(context, op, left, right, loc))
        return context.ast.invalid(loc);
    if (Expr* moved = referenceArithmetic(context, op, left, right, loc))
        return moved;
    const std::array written{left->type, right->type};
    if (!ir::isShift(op))
        convertToCommonKind(context, left, right);
    right = spreadScalar(context, op, right, left->type);
    if (!ir::isShift(op))
        left = spreadScalar(context, op, left, right->type);
    const Operation operation = operationOn(context.types, op, left->type, right->type);
    if (!operation.type) {
        Expr* invalid = invalidOperands(context, syntax, ir::spelling(op), written[0], written[1]);
        if (op >= Op::Less && op <= Op::GreaterEqual && left->type->isVector())
            context.diagnostics.report(GlslCompareComponents, loc);
        else if (op == Op::Modulo && ir::isFloat(left->type->scalar))
            context.diagnostics.report(GlslUseMod, loc);
        return invalid;
    }
    Expr* result = context.ast.binary(operation.op, left, right, operation.type, loc);
    setBinaryPrecision(result, op, left, right);
    if (result->is<ir::Constant>())
        result->loc = left->loc;
    return result;
}

Expr* compoundAssign(Context& context, Syntax syntax, Expr* target, Expr* value) {
    const Op op = syntax.op();
    const ir::SourceLoc loc = syntax.loc();
    if (!checkOperands(context, op, target, value, loc))
        return context.ast.invalid(loc);
    if (Expr* moved = target->type->isReference() && !value->type->isReference()
                          ? referenceArithmetic(context, op, target, value, loc)
                          : nullptr) {
        if (!ir::hasSideEffects(target))
            return context.ast.assign(target, moved, loc);
        context.diagnostics.report(GlslOperandCannotBe, loc, std::string(ir::spelling(op)) + "=",
                                   "a reference whose selection has side effects");
        return context.ast.invalid(loc);
    }
    Expr* converted = ir::isShift(op) ? value : withComponents(context, value, target->type->scalar);
    converted = spreadScalar(context, op, converted ? converted : value, target->type);
    const Operation operation = operationOn(context.types, op, target->type, converted->type);
    if (operation.type != target->type || operation.op == Op::MatrixTimesVector)
        return invalidOperands(context, syntax, std::string(ir::spelling(op)) + "=", target->type, value->type);
    Expr* result = context.ast.assign(target, converted, loc, operation.op);
    unifyPrecision(result, std::array{target, converted});
    return result;
}

bool acceptsUnary(Op op, const Type* type) {
    if (op == Op::LogicalNot)
        return type->isScalar() && type->scalar == ScalarKind::Bool;
    const bool isCooperative = type->isCooperativeMatrix() || isParameterizedVector(type);
    return (type->isBasic() || isCooperative) &&
           (op == Op::BitNot ? ir::isInteger(type->scalar) : hasMath(type->scalar));
}

} // namespace

Expr* checkUnary(Context& context, Syntax unary) {
    const Op op = unary.op();
    const ir::SourceLoc loc = unary.loc();
    Expr* operand = checkValue(context, unary.child(0));
    if (operand->isError() || !requireArithmetic(context, operand->type, loc, "arithmetic") ||
        (op == Op::BitNot && !context.require(integerOperators, loc, "operator", "~")))
        return context.ast.invalid(loc);
    if (!acceptsUnary(op, operand->type))
        return context.fail(GlslInvalidOperand, loc, ir::spelling(op), operand->type);
    if (ir::isIncrement(op) &&
        !requireWritable(context, operand, loc, op == Op::PreIncrement || op == Op::PostIncrement ? "'++'" : "'--'"))
        return context.ast.invalid(loc);
    if (op == Op::Plus)
        return operand;
    Expr* result = context.ast.unary(op, operand, operand->type, loc);
    inheritPrecision(result, {&operand, 1});
    return result;
}

Expr* checkBinary(Context& context, Syntax binary) {
    // `a + b + c + ...` nests on the left without limit.
    ScratchList<Syntax> chain(context.syntaxStack);
    for (; binary.is(SyntaxKind::Binary); binary = binary.child(0))
        chain.push(binary);
    Expr* result = checkValue(context, binary);
    for (size_t link = chain.span().size(); link-- > 0;) {
        const Syntax syntax = chain.span()[link];
        result = applyBinary(context, syntax, result, checkValue(context, syntax.child(1)));
    }
    return result;
}

Expr* checkAssign(Context& context, Syntax assign) {
    const ir::SourceLoc loc = assign.loc();
    const bool isCompound = assign.op() != Op::Assign;
    Expr* target = checkExpression(context, assign.child(0));
    if (isCompound)
        noteUpdate(context, target, loc);
    Expr* value = checkValue(context, assign.child(1));
    if (!requireWritable(context, target, loc, "an assignment") || value->isError())
        return context.ast.invalid(loc);
    if (isCompound)
        return compoundAssign(context, assign, target, value);
    if (!checkWholeValue(context, target, "=", loc))
        return context.ast.invalid(loc);
    value = convertOrFail(context, value, target->type, loc, "assign to");
    Expr* result = context.ast.assign(target, value, loc);
    unifyPrecision(result, std::array{target, value});
    return result;
}

Expr* checkConditional(Context& context, Syntax conditional) {
    const ir::SourceLoc loc = conditional.loc();
    Expr* condition = requireBool(context, checkValue(context, conditional.child(0)), loc);
    ++context.current.controlDepth;
    Expr* whenTrue = checkValue(context, conditional.child(1));
    Expr* whenFalse = checkValue(context, conditional.child(2));
    --context.current.controlDepth;
    if (whenTrue->isError() || whenFalse->isError() || !checkWholeValue(context, whenTrue, "?:", loc) ||
        !requireArithmetic(context, whenTrue->type, loc, "'?:'"))
        return context.ast.invalid(loc);
    const std::array written{whenTrue->type, whenFalse->type};
    convertToCommonKind(context, whenTrue, whenFalse);
    if (!ir::sameType(whenTrue->type, whenFalse->type))
        return invalidOperands(context, conditional, "?:", written[0], written[1]);
    if (const auto choice = ir::constantInteger(condition);
        choice && whenTrue->is<ir::Constant>() && whenFalse->is<ir::Constant>())
        return *choice ? whenTrue : whenFalse;
    Expr* result = context.ast.conditional(condition, whenTrue, whenFalse, loc);
    result->flags.remove(ir::ExprFlag::NonUniform);
    inheritPrecision(result, std::array{whenTrue, whenFalse});
    return result;
}

Expr* checkComma(Context& context, Syntax comma) {
    ScratchList<Expr*> operands(context.expressionStack);
    for (const Syntax operand : comma)
        operands.push(checkValue(context, operand));
    if (const Expr* last = operands.span().back(); last->is<ir::Construct>() && last->type->isImage())
        return context.fail(GlslOperandCannotBe, comma.loc(), ",", "a sampler constructor");
    // ESSL 1.00 section 5.10 is alone in counting a sequence of constants as one.
    const auto isConstant = [](const Expr* operand) { return operand->is<ir::Constant>(); };
    if (context.version() == 100 && std::ranges::all_of(operands.span(), isConstant))
        return operands.span().back();
    return context.ast.comma(operands.span(), comma.loc());
}

} // namespace kiln::front::glsl
