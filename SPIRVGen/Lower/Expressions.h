// Expressions as values.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// 0 for a void intrinsic. A struct or array may have the layout of the memory it was read from: see changeLayout().
Id lowerValue(Context& context, const ir::Expr* expr);
/// Whether an argument names the same variable as the one before it, so that one load serves both.
bool repeatsPreviousArgument(std::span<ir::Expr* const> arguments, std::size_t index);
/// Evaluates an expression for its effects alone.
void lowerEffects(Context& context, const ir::Expr* expr);

} // namespace kiln::spirv
