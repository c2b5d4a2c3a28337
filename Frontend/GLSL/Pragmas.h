#pragma once

#include "GLSL/Context.h"
#include "Preprocessor/Token.h"

namespace kiln::front::glsl {

/// `tokens` are those after `#pragma`. One that is not known is ignored (GLSL 4.60 section 3.3).
void applyPragma(Context& context, std::span<const Token> tokens, ir::SourceLoc loc);

} // namespace kiln::front::glsl
