// The products of linear algebra.
#pragma once

#include "Lower/Operators.h"

namespace kiln::spirv {

/// VectorTimesMatrix, MatrixTimesVector or MatrixTimesMatrix, where m[i] is a column.
Id multiplyMatrices(Context& context, ir::Op op, const ir::Type* result, TypedValue left, TypedValue right,
                    Marks marks);

} // namespace kiln::spirv
