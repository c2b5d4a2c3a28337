#include "Lower/Operators.h"

#include "Lower/Composites.h"
#include "Lower/Constants.h"
#include "Lower/Conversions.h"
#include "Lower/LongArrays.h"
#include "Lower/MatrixProducts.h"
#include "Lower/Types.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using ir::Op;

/// By operator, then by ir::ScalarClass: float, signed, unsigned, bool.
spv::Op opcodeOf(Op op, ir::ScalarKind operand) {
    using enum spv::Op;
    // clang-format off
    static constexpr spv::Op opcodes[][4] = {
        {FAdd,                 IAdd,                 IAdd,              LogicalOr},
        {FSub,                 ISub,                 ISub,              LogicalNotEqual},
        {FMul,                 IMul,                 IMul,              LogicalAnd},
        {FDiv,                 SDiv,                 UDiv,              Nop},
        {FMod,                 SMod,                 UMod,              Nop},
        {Nop,                  ShiftLeftLogical,     ShiftLeftLogical,  Nop},
        {Nop,                  ShiftRightArithmetic, ShiftRightLogical, Nop},
        {Nop,                  BitwiseAnd,           BitwiseAnd,        LogicalAnd},
        {Nop,                  BitwiseOr,            BitwiseOr,         LogicalOr},
        {Nop,                  BitwiseXor,           BitwiseXor,        LogicalNotEqual},
        {Nop,                  Nop,                  Nop,               LogicalAnd},
        {Nop,                  Nop,                  Nop,               LogicalOr},
        {Nop,                  Nop,                  Nop,               LogicalNotEqual},
        {FOrdEqual,            IEqual,               IEqual,            LogicalEqual},
        {FUnordNotEqual,       INotEqual,            INotEqual,         LogicalNotEqual},
        {FOrdLessThan,         SLessThan,            ULessThan,         Nop},
        {FOrdGreaterThan,      SGreaterThan,         UGreaterThan,      Nop},
        {FOrdLessThanEqual,    SLessThanEqual,       ULessThanEqual,    Nop},
        {FOrdGreaterThanEqual, SGreaterThanEqual,    UGreaterThanEqual, Nop},
    };
    // clang-format on
    static_assert(std::size(opcodes) == static_cast<std::size_t>(Op::GreaterEqual) + 1);
    static constexpr spv::Op remainders[4] = {FRem, SRem, UMod, Nop};
    const auto column = static_cast<std::size_t>(ir::classOf(operand));
    return op == Op::Remainder ? remainders[column] : opcodes[static_cast<std::size_t>(op)][column];
}

/// Components of a value that SPIR-V holds as a scalar or a vector.
Word widthOf(const ir::Type* type) { return type->isBasic() ? type->componentCount() : 1; }

Id applyToVectors(Context& context, Op op, const ir::Type* result, TypedValue left, TypedValue right, Marks marks) {
    const Id type = lowerType(context, result);
    if (ir::isShift(op) && context.conventions.masksShifts) {
        const ir::Scalar mask = ir::Scalar::ofUint(ir::bitsOf(left.type->scalar) - 1);
        const Id amountType = context.module.typeOf(right.id);
        if (const auto amount = context.module.constantBits(right.id))
            right.id = context.module.constant(amountType, *amount & mask.bits);
        else
            right.id =
                context.emit(spv::Op::BitwiseAnd, amountType,
                             {right.id, repeatConstant(context, scalarConstant(context, right.type->scalar, mask),
                                                       widthOf(right.type))});
    }
    if (result->kind == ir::TypeKind::Parameterized) {
        for (TypedValue* operand : {&left, &right})
            if (operand->type->isScalar())
                operand->id = fill(
                    context, lowerType(context, context.compilation.types.withScalar(result, operand->type->scalar)),
                    operand->id);
    } else if (widthOf(left.type) < widthOf(right.type)) {
        left.id = splat(context, left.id, widthOf(right.type), precisionOnly(marks));
    } else if (widthOf(right.type) < widthOf(left.type)) {
        right.id = splat(context, right.id, widthOf(left.type), precisionOnly(marks));
    }
    return context.emit(opcodeOf(op, left.type->scalar), type, {left.id, right.id},
                        ir::isComparison(op) ? withoutNoContraction(marks) : marks);
}

Id applyToColumns(Context& context, Op op, const ir::Type* result, TypedValue left, TypedValue right, Marks marks) {
    const Id type = lowerType(context, result);
    ir::TypeTable& types = context.compilation.types;
    const Word size = result->element->count;
    for (TypedValue* operand : {&left, &right})
        if (!hasColumns(operand->type))
            *operand = {splat(context, operand->id, size, precisionOnly(marks)),
                        types.vector(operand->type->scalar, size)};

    const auto column = [&](TypedValue operand, Word i) {
        return hasColumns(operand.type) ? TypedValue{extract(context, operand.id, {i}), operand.type->element}
                                        : operand;
    };
    WordList columns;
    for (Word i = 0; i < result->count; ++i) {
        const TypedValue leftColumn = column(left, i);
        columns.push(applyToVectors(context, op, result->element, leftColumn, column(right, i), marks));
    }
    return compose(context, type, columns, withoutNoContraction(marks));
}

Id scale(Context& context, const ir::Type* result, TypedValue left, TypedValue right, Marks marks) {
    const auto isScalar = [](TypedValue operand) { return operand.type->isBasic() && widthOf(operand.type) == 1; };
    const bool isMatrix = hasColumns(result) || result->isCooperativeMatrix();
    const bool hasInstruction = result->isCooperativeMatrix() || ir::isFloat(result->scalar);
    if (!hasInstruction || isScalar(left) == isScalar(right))
        return (hasColumns(result) ? applyToColumns : applyToVectors)(context, Op::Multiply, result, left, right,
                                                                      marks);
    if (isScalar(left))
        std::swap(left, right);
    return context.emit(isMatrix ? spv::Op::MatrixTimesScalar : spv::Op::VectorTimesScalar, lowerType(context, result),
                        {left.id, right.id}, marks);
}

/// Equal or NotEqual on whole values, which may differ in layout.
Id compareWhole(Context& context, Op op, const ir::Type* type, Id left, Id right, Marks marks) {
    Module& module = context.module;
    const Id boolType = module.boolType();
    const bool wantsEqual = op == Op::Equal;
    if (!type->isAggregate() && !hasColumns(type)) {
        const Id plain = lowerType(context, type);
        left = changeLayout(context, left, type, plain);
        right = changeLayout(context, right, type, plain);
        const bool isLong = type->kind == ir::TypeKind::Parameterized;
        const Word width = isLong ? 0 : widthOf(type);
        if (type->scalar == ir::ScalarKind::Bool)
            marks = {};
        const Id each = context.emit(
            opcodeOf(op, type->scalar),
            lowerType(context, width == 1 ? context.compilation.types.boolType()
                                          : context.compilation.types.withScalar(type, ir::ScalarKind::Bool)),
            {left, right}, width == 1 ? marks : Marks{});
        return width == 1 ? each : context.emit(wantsEqual ? spv::Op::All : spv::Op::Any, boolType, {each}, marks);
    }

    const spv::Op join = wantsEqual ? spv::Op::LogicalAnd : spv::Op::LogicalOr;
    if (isLongArray(*type)) {
        Place lefts = spill(context, left, type);
        Place rights = spill(context, right, type);
        const Id answer = temporary(context, boolType);
        context.builder.store(answer, module.boolConstant(wantsEqual));
        ElementLoop loop(context, storedType(context, lefts));
        Place leftPart = partOf(context, lefts, type->element, loop.index());
        Place rightPart = partOf(context, rights, type->element, loop.index());
        left = load(context, leftPart);
        const Id same = compareWhole(context, op, type->element, left, load(context, rightPart), marks);
        context.builder.store(answer, context.emit(join, boolType, {context.builder.load(answer), same}));
        loop.finish();
        return context.builder.load(answer);
    }
    Id result = 0;
    forEachPart(context, type, [&](const ir::Type* part, Word index) {
        const Id leftPart = extract(context, left, {index});
        const Id same = compareWhole(context, op, part, leftPart, extract(context, right, {index}), marks);
        result = result ? context.emit(join, boolType, {result, same}, marks) : same;
    });
    return result ? result : module.boolConstant(wantsEqual);
}

} // namespace

Id applyBinary(Context& context, Op op, const ir::Type* result, TypedValue left, TypedValue right, Marks marks) {
    lowerType(context, result);
    switch (op) {
    case Op::VectorTimesScalar:
    case Op::MatrixTimesScalar: return scale(context, result, left, right, marks);
    case Op::VectorTimesMatrix:
    case Op::MatrixTimesVector:
    case Op::MatrixTimesMatrix: return multiplyMatrices(context, op, result, left, right, marks);
    case Op::Equal:
    case Op::NotEqual:
        if (result->isScalar() && !left.type->isScalar() && left.type->kind != ir::TypeKind::Enum)
            return context.mark(compareWhole(context, op, left.type, left.id, right.id, precisionOnly(marks)),
                                marks & Mark::NonUniform);
        break;
    case Op::Divide:
        if (hasColumns(left.type) && right.type->isScalar() && context.conventions.multipliesByReciprocal) {
            right.id = context.emit(spv::Op::FDiv, context.module.typeOf(right.id),
                                    {numberConstant(context, right.type->scalar, 1), right.id});
            return scale(context, result, left, right, marks);
        }
        break;
    default: break;
    }
    return (hasColumns(result) ? applyToColumns : applyToVectors)(context, op, result, left, right, marks);
}

Id applyUnary(Context& context, Op op, const ir::Type* result, TypedValue operand, Marks marks) {
    if (op == Op::Copy)
        return context.emit(spv::Op::CopyObject, context.module.typeOf(operand.id), {operand.id},
                            withoutNoContraction(marks));
    const Id type = lowerType(context, result);
    if (op == Op::Plus || (op == Op::Bitcast && context.module.typeOf(operand.id) == type))
        return operand.id;
    if (hasColumns(result)) {
        WordList columns;
        for (Word i = 0; i < result->count; ++i)
            columns.push(applyUnary(context, op, result->element,
                                    {extract(context, operand.id, {i}), operand.type->element}, marks));
        return compose(context, type, columns, withoutNoContraction(marks));
    }
    spv::Op opcode = spv::Op::Bitcast;
    if (op == Op::Negate)
        opcode = ir::isFloat(result->scalar) ? spv::Op::FNegate : spv::Op::SNegate;
    else if (op != Op::Bitcast)
        opcode = result->scalar == ir::ScalarKind::Bool ? spv::Op::LogicalNot : spv::Op::Not;
    return context.emit(opcode, type, {operand.id}, marks);
}

Id select(Context& context, const ir::Type* result, TypedValue condition, Id whenTrue, Id whenFalse, Marks marks) {
    const Id type = lowerType(context, result);
    const bool selectsComposites = context.targets(1, 4) && widthOf(condition.type) == 1;
    if (hasColumns(result) && !selectsComposites) {
        WordList columns;
        for (Word i = 0; i < result->count; ++i) {
            const TypedValue part = hasColumns(condition.type)
                                        ? TypedValue{extract(context, condition.id, {i}), condition.type->element}
                                        : condition;
            const Id trueColumn = extract(context, whenTrue, {i});
            columns.push(select(context, result->element, part, trueColumn, extract(context, whenFalse, {i}), marks));
        }
        return compose(context, type, columns, withoutNoContraction(marks));
    }
    if (!selectsComposites && widthOf(condition.type) == 1)
        condition.id = splat(context, condition.id, widthOf(result));
    whenTrue = changeLayout(context, whenTrue, result, type);
    whenFalse = changeLayout(context, whenFalse, result, type);
    return context.emit(spv::Op::Select, type, {condition.id, whenTrue, whenFalse}, withoutNoContraction(marks));
}

} // namespace kiln::spirv
