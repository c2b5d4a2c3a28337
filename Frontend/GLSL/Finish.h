#pragma once

#include "GLSL/Context.h"

namespace kiln::front::glsl {

/// Checks and records what is known only at the end of a source.
void finishUnit(Context& context, ir::SourceLoc end);

} // namespace kiln::front::glsl
