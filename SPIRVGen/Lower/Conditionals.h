// The operators that may skip an operand: `?:`, `&&` and `||`.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

Place lowerConditional(Context& context, const ir::Conditional& conditional);
/// Whether the right operand of a binary operator must be skipped when the left decides the result.
bool shortCircuits(const Context& context, const ir::Binary& binary);
/// The result of such an operator, given its left operand.
Id lowerShortCircuit(Context& context, const ir::Binary& binary, Id left);

} // namespace kiln::spirv
