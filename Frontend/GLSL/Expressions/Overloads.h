#pragma once

#include "Check/Checker.h"

namespace kiln::front::glsl {

class Context;

/// GLSL 4.60 section 4.1.10, under the version and extensions in use. True for equal kinds and types.
bool convertsImplicitly(const Context& context, ir::ScalarKind from, ir::ScalarKind to);
bool convertsImplicitly(const Context& context, const ir::Type* from, const ir::Type* to);
/// Whether an extension is on that brings the C-like conversions between types of explicit sizes.
bool hasExplicitArithmeticTypes(const Context& context);
/// Null if there is no implicit conversion.
ir::Expr* convertImplicitly(Context& context, ir::Expr* expr, const ir::Type* to);

bool matchesExactly(const ir::Function& candidate, std::span<ir::Expr* const> arguments);
/// The best of `candidates` for the arguments (GLSL 4.60 section 6.1), or null after an error that lists them.
ir::Function* resolveOverload(Context& context, ir::Name name, std::span<ir::Function* const> candidates,
                              std::span<ir::Expr* const> arguments, ir::SourceLoc loc);

/// Converts the `in` arguments in place, and checks that each can be read or written as its parameter asks.
bool passArguments(Context& context, const ir::Function& callee, std::span<ir::Expr*> arguments, ir::SourceLoc loc);
/// Routes through temporaries the `out` arguments of `call` that differ in type from their parameters. `arguments` are
/// the call's own. Gives `call` itself if there are none.
ir::Expr* convertOutArguments(Context& context, const ir::Function& callee, ir::Expr* call,
                              std::span<ir::Expr*> arguments);

} // namespace kiln::front::glsl
