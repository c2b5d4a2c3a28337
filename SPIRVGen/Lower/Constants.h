// Constants and specialization constants.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

Id lowerConstant(Context& context, const ir::Constant& constant);
Id scalarConstant(Context& context, ir::ScalarKind kind, ir::Scalar value);
/// A small whole number of any kind.
Id numberConstant(Context& context, ir::ScalarKind kind, int value);
/// A constant vector of `count` copies of a constant, or that constant if `count` is 1.
Id repeatConstant(Context& context, Id scalar, Word count);
/// A constant or specialization-constant expression, outside any function.
Id lowerConstantExpression(Context& context, const ir::Expr* expr);
/// The workgroup size along one axis. Each call makes a new specialization constant if the axis has an id.
Id localSizeConstant(Context& context, const ir::StageLayout& layout, std::size_t axis);
/// The value of a variable of Const storage.
Id lowerConstantVariable(Context& context, const ir::Variable& variable);
/// The literal words of a constant or a string.
void appendLiteral(WordList& words, const ir::Expr* expr);

} // namespace kiln::spirv
