#pragma once

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

// HLSL's casts, constructors and initializer lists see every value as a flat list of scalars and objects.

/// A value of `type` from the first scalars of `sources`, each converted as by a cast. There must be enough of them.
ir::Expr* assemble(Context& context, const ir::Type* type, std::span<ir::Expr* const> sources, ir::SourceLoc loc);
/// A value of `type` whose every scalar is `scalar`.
ir::Expr* fill(Context& context, const ir::Type* type, ir::Expr* scalar, ir::SourceLoc loc);

/// `type(arguments)`.
ir::Expr* construct(Context& context, const ir::Type* type, std::span<ir::Expr* const> arguments, ir::SourceLoc loc);
/// An expression or a braced list, converted. If `type` is an array without a size, the result's type has one.
ir::Expr* checkInitializer(Context& context, Syntax initializer, const ir::Type* type);

} // namespace kiln::front::hlsl
