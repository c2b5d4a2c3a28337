// Linear algebra and reductions on the integers, scalars and matrices that HLSL allows and SPIR-V does not.
#include "Lower/Composites.h"
#include "Lower/Intrinsics/Step.h"
#include "Lower/Operators.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

using spv::Op;

Id dot(Context& context, const Step& step) {
    const Operand& left = step.operands[0];
    const Word count = left.type->componentCount();
    const bool isReal = isFloat(left.type->scalar);
    if (isReal && (count > 1 || !left.type->isBasic()))
        return 0;
    const Id products =
        context.emit(isReal ? Op::FMul : Op::IMul, context.module.typeOf(left.value), step.plainOperands(), step.marks);
    if (count == 1)
        return products;
    Id sum = extract(context, products, {0});
    for (Word index = 1; index < count; ++index)
        sum = context.emit(Op::IAdd, lowerType(context, step.type), {sum, extract(context, products, {index})},
                           step.marks);
    return sum;
}

Id anyOrAll(Context& context, Op op, const Operand& operand) {
    if (!hasColumns(operand.type))
        return operand.type->isBasic() && operand.type->componentCount() == 1 ? operand.value : 0;
    const Id vectorType = lowerType(context, operand.type->element);
    Id merged = extract(context, operand.value, {0});
    for (Word index = 1; index < operand.type->count; ++index)
        merged = context.emit(op == Op::Any ? Op::LogicalOr : Op::LogicalAnd, vectorType,
                              {merged, extract(context, operand.value, {index})});
    return context.emit(op, context.module.boolType(), {merged});
}

Id transpose(Context& context, const Step& step) {
    const Operand& matrix = step.operands[0];
    if (!hasColumns(matrix.type))
        return matrix.value;
    if (isFloat(matrix.type->scalar))
        return 0;
    WordList components;
    for (Word j = 0; j < matrix.type->element->count; ++j)
        for (Word i = 0; i < matrix.type->count; ++i)
            components.push(matrixComponent(context, matrix.value, matrix.type, i, j));
    return composeFromScalars(context, step.type, components);
}

Id multiply(Context& context, ir::Op op, const Step& step) {
    const Operand& left = step.operands[0];
    const Operand& right = step.operands[1];
    return applyBinary(context, op, step.type, {left.value, left.type}, {right.value, right.type}, step.marks);
}

} // namespace

Id emitForAnyShape(Context& context, Op op, const Step& step) {
    switch (op) {
    case Op::Dot: return dot(context, step);
    case Op::Any:
    case Op::All: return anyOrAll(context, op, step.operands[0]);
    case Op::Transpose: return transpose(context, step);
    case Op::VectorTimesMatrix: return multiply(context, ir::Op::VectorTimesMatrix, step);
    case Op::MatrixTimesVector: return multiply(context, ir::Op::MatrixTimesVector, step);
    case Op::MatrixTimesMatrix: return multiply(context, ir::Op::MatrixTimesMatrix, step);
    default: return 0;
    }
}

} // namespace kiln::spirv
