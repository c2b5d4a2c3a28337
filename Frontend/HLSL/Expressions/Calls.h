#pragma once

#include "HLSL/Context.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

ir::Expr* checkCall(Context& context, Syntax call);
Arguments checkArguments(Context& context, Syntax arguments);

/// Calls the overload of an operator, spelled "+" or "[]". Null if the operands are not structs that have one.
ir::Expr* callOperator(Context& context, std::string_view op, ir::Expr* first, Arguments others, ir::SourceLoc loc);

} // namespace kiln::front::hlsl
