// Before HLSL 202x an unsuffixed literal has no width of its own: it takes that of the value it meets.
#pragma once

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

/// An IntLiteral or a FloatLiteral.
ir::Expr* checkNumber(Context& context, Syntax literal);

/// Gives a value of a literal type a real one of the same class, suited to being converted to `target` afterwards.
/// That may be None. Operations that could not be folded, as in `(c ? 1 : 2) * 3`, are retyped in place.
ir::Expr* settleLiteral(Context& context, ir::Expr* value, ir::ScalarKind target);

} // namespace kiln::front::hlsl
