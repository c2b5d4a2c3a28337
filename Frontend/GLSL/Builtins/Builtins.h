// Calls of GLSL's builtin functions, which Frontend/Builtins/Descriptions describes.
#pragma once

#include "Ast/Decl.h"

namespace kiln::front {
class SpellingGuess;
}

namespace kiln::front::glsl {

class Context;

/// Whether any version, stage or extension has a function of that name; a call then says what it lacks.
bool isBuiltinFunction(Context& context, ir::Name name);
void considerBuiltinFunctions(const Context& context, SpellingGuess& guess);
/// Every overload that is available now, for comparing with the user's. They have an `intrinsic`, but call them with
/// callBuiltin(). This is slow; calls don't need it.
std::span<ir::Function* const> builtinOverloads(Context& context, ir::Name name);
/// Whether an available overload takes exactly these types.
bool builtinMatchesExactly(Context& context, ir::Name name, std::span<ir::Expr* const> arguments);

/// Picks the overload, converts and checks the arguments, and folds the call if it can. Never null.
ir::Expr* callBuiltin(Context& context, ir::Name name, std::span<ir::Expr*> arguments, ir::SourceLoc loc);

} // namespace kiln::front::glsl
