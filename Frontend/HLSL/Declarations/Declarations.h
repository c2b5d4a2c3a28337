#pragma once

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

/// Any declaration, in the current scope. In a function it gives what initializes the variables; else, and if there is
/// nothing to do, null.
ir::Node* declare(Context& context, Syntax declaration);

} // namespace kiln::front::hlsl
