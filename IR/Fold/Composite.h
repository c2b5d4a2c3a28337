#pragma once

#include "Ast/Expr.h"

namespace kiln::ir {

// Folding of whole values. Each fills `result`, which has the flat size of the result's type.

void foldBinary(Op op, const Constant& left, const Constant& right, std::span<Scalar> result);
/// Every argument is a Constant.
void foldConstruct(const Type* type, std::span<Expr* const> arguments, std::span<Scalar> result);

} // namespace kiln::ir
