// Calls of HLSL's intrinsic functions, which Frontend/Builtins/Descriptions describes.
#pragma once

#include "Ast/Expr.h"

namespace kiln::front {
class SpellingGuess;
}

namespace kiln::front::hlsl {

class Context;

bool isIntrinsicFunction(Context& context, ir::Name name);
void considerIntrinsicFunctions(SpellingGuess& guess);
/// Whether some overload takes the arguments. Reports nothing.
bool intrinsicAccepts(Context& context, ir::Name name, std::span<ir::Expr* const> arguments);
/// Picks the overload, converts the arguments, whose types may be literal, and folds the call if it can. Never null.
ir::Expr* callIntrinsic(Context& context, ir::Name name, std::span<ir::Expr* const> arguments, ir::SourceLoc loc);

} // namespace kiln::front::hlsl
