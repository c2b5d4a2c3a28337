#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

/// Whether the declaration is one of a builtin, or gives an earlier array its size; if so, it has been dealt with.
bool redeclareVariable(Context& context, const Declared& declared, ir::Name name, const ir::Type* type);
/// The same for a block, whose members have been read into `type`.
bool redeclareBlock(Context& context, Declared& declared, const ir::Type* type, Syntax instance);

} // namespace kiln::front::glsl
