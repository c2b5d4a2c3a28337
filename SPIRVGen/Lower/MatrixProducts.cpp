#include "Lower/MatrixProducts.h"

#include "Lower/Composites.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

/// An operand as a grid: a vector is one row on the left of a product, and one column on its right.
struct Grid {
    TypedValue value;
    Word columns;
    Word rows;

    Grid(TypedValue operand, bool isLeft) : value(operand), columns(operand.type->count), rows(1) {
        if (operand.type->isMatrix())
            rows = operand.type->element->count;
        else if (!isLeft)
            std::swap(columns, rows);
    }
    Id at(Context& context, Word column, Word row) const {
        return matrixComponent(context, value.id, value.type, column, row);
    }
};

/// For the shapes and kinds that SPIR-V has no matrix for.
Id multiplyByComponents(Context& context, const ir::Type* result, const Grid& left, const Grid& right, Marks marks) {
    const ir::Type* scalar = context.compilation.types.scalar(result->scalar);
    WordList scalars;
    for (Word column = 0; column < right.columns; ++column) {
        for (Word row = 0; row < left.rows; ++row) {
            Id sum = 0;
            for (Word k = 0; k < left.columns; ++k) {
                const TypedValue factor{left.at(context, k, row), scalar};
                const Id term = applyBinary(context, ir::Op::Multiply, scalar, factor,
                                            {right.at(context, column, k), scalar}, marks);
                sum = sum ? applyBinary(context, ir::Op::Add, scalar, {sum, scalar}, {term, scalar}, marks) : term;
            }
            scalars.push(sum);
        }
    }
    return composeFromScalars(context, result, scalars, withoutNoContraction(marks));
}

} // namespace

Id multiplyMatrices(Context& context, ir::Op op, const ir::Type* result, TypedValue left, TypedValue right,
                    Marks marks) {
    const bool leftFits = op == ir::Op::VectorTimesMatrix || hasColumns(left.type);
    const bool rightFits = op == ir::Op::MatrixTimesVector || hasColumns(right.type);
    if (!leftFits || !rightFits || !ir::isFloat(result->scalar))
        return multiplyByComponents(context, result, Grid(left, true), Grid(right, false), marks);
    const spv::Op opcode = op == ir::Op::VectorTimesMatrix   ? spv::Op::VectorTimesMatrix
                           : op == ir::Op::MatrixTimesVector ? spv::Op::MatrixTimesVector
                                                             : spv::Op::MatrixTimesMatrix;
    return context.emit(opcode, lowerType(context, result), {left.id, right.id}, marks);
}

} // namespace kiln::spirv
