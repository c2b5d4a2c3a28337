#pragma once

#include "HLSL/Context.h"

#include <optional>

namespace kiln::front::hlsl {

/// The result may have a literal type, which converting it resolves.
ir::Expr* checkExpression(Context& context, Syntax expression);
/// The value that a name stands for; `name` is an Identifier.
ir::Expr* useSymbol(Context& context, const Symbol& symbol, Syntax name);
/// Null outside non-static methods.
ir::Expr* useThis(Context& context, ir::SourceLoc loc);
/// The object of a Member; for `object.Base::name`, its part that is a Base.
ir::Expr* checkMemberObject(Context& context, Syntax access);

/// The value of an integer, bool or enum constant. Otherwise reports that `what` ("an array size") must be one.
std::optional<int64_t> requireConstantInteger(Context& context, ir::Expr* value, std::string_view what);

// Operators on checked operands, with their conversions and diagnostics.
ir::Expr* applyUnary(Context& context, ir::Op op, ir::Expr* operand, ir::SourceLoc loc);
ir::Expr* applyBinary(Context& context, ir::Op op, ir::Expr* left, ir::Expr* right, ir::SourceLoc loc);
/// `op` is Assign, or Add for `+=` and so on.
ir::Expr* applyAssignment(Context& context, ir::Op op, ir::Expr* target, ir::Expr* value, ir::SourceLoc loc);
ir::Expr* applyConditional(Context& context, ir::Expr* condition, ir::Expr* whenTrue, ir::Expr* whenFalse,
                           ir::SourceLoc loc);
ir::Expr* applyIndex(Context& context, ir::Expr* base, ir::Expr* index, ir::SourceLoc loc);
/// A field, a static member or a swizzle.
ir::Expr* applyMember(Context& context, ir::Expr* base, ir::Name name, ir::SourceLoc loc);

/// A bool scalar.
ir::Expr* convertToCondition(Context& context, ir::Expr* value);
/// An integer scalar.
ir::Expr* convertToIndex(Context& context, ir::Expr* value);

} // namespace kiln::front::hlsl
