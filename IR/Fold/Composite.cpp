#include "Fold/Composite.h"

namespace kiln::ir {
namespace {

bool equalValues(const Constant& left, const Constant& right) {
    if (left.values.size() != right.values.size())
        return false;
    std::vector<ScalarKind> kinds;
    appendLeafKinds(left.type, kinds);
    for (size_t index = 0; index < kinds.size(); ++index)
        if (!foldBinary(Op::Equal, kinds[index], left.values[index], right.values[index]).asBool())
            return false;
    return true;
}

/// Both operands and the result are column after column; a vector on the left is one row.
void multiplyMatrices(const Constant& left, const Constant& right, std::span<Scalar> result) {
    const ScalarKind kind = left.type->scalar;
    const size_t inner = left.type->count;
    const size_t rows = left.values.size() / inner;
    for (size_t index = 0; index < result.size(); ++index) {
        for (size_t term = 0; term < inner; ++term) {
            const Scalar product = foldBinary(Op::Multiply, kind, left.values[term * rows + index % rows],
                                              right.values[index / rows * inner + term]);
            result[index] = foldBinary(Op::Add, kind, result[index], product);
        }
    }
}

/// From one scalar or one matrix; what that leaves out comes from a diagonal matrix.
void constructMatrix(const Type* type, const Constant& source, std::span<Scalar> result) {
    const bool isResized = source.type->isMatrix();
    const Scalar diagonal =
        isResized ? foldConversion(Scalar::ofInt(1), ScalarKind::Int, type->scalar) : source.values[0];
    const size_t rows = type->element->count;
    for (size_t index = 0; index < result.size(); ++index) {
        const size_t column = index / rows;
        const size_t row = index % rows;
        if (isResized && column < source.type->count && row < source.type->element->count)
            result[index] = source.values[column * source.type->element->count + row];
        else
            result[index] = column == row ? diagonal : Scalar{};
    }
}

} // namespace

void foldBinary(Op op, const Constant& left, const Constant& right, std::span<Scalar> result) {
    if (op == Op::VectorTimesMatrix || op == Op::MatrixTimesVector || op == Op::MatrixTimesMatrix) {
        multiplyMatrices(left, right, result);
    } else if ((op == Op::Equal || op == Op::NotEqual) && result.size() == 1 && !left.type->isScalar()) {
        result[0] = Scalar::ofBool(equalValues(left, right) == (op == Op::Equal));
    } else {
        const Op each = op == Op::VectorTimesScalar || op == Op::MatrixTimesScalar ? Op::Multiply : op;
        for (size_t index = 0; index < result.size(); ++index)
            result[index] = foldBinary(each, left.type->scalar, left.values[index % left.values.size()],
                                       right.values[index % right.values.size()]);
    }
}

void foldConstruct(const Type* type, std::span<Expr* const> arguments, std::span<Scalar> result) {
    if (arguments.size() == 1 && type->isBasic()) {
        const auto& only = arguments[0]->to<Constant>();
        if (type->isMatrix() && (only.type->isMatrix() || only.values.size() == 1)) {
            constructMatrix(type, only, result);
            return;
        }
        if (only.values.size() == 1) {
            std::fill(result.begin(), result.end(), only.values[0]);
            return;
        }
    }
    for (const Expr* argument : arguments) {
        const auto values = argument->to<Constant>().values;
        const size_t taken = std::min(values.size(), result.size());
        std::copy_n(values.begin(), taken, result.begin());
        result = result.subspan(taken);
    }
}

} // namespace kiln::ir
