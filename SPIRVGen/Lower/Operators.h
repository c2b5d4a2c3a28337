// Unary and binary operators on values.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

struct TypedValue {
    Id id;
    const ir::Type* type;
};

/// Any binary operator but Assign, with both operands evaluated. The linear-algebra products take matrices of every
/// shape and scalar kind.
Id applyBinary(Context& context, ir::Op op, const ir::Type* result, TypedValue left, TypedValue right, Marks marks);
/// Plus, Negate, LogicalNot, BitNot, Bitcast or Copy.
Id applyUnary(Context& context, ir::Op op, const ir::Type* result, TypedValue operand, Marks marks);
/// `condition` is one bool, or has a component for each of the operands'.
Id select(Context& context, const ir::Type* result, TypedValue condition, Id whenTrue, Id whenFalse, Marks marks);

} // namespace kiln::spirv
