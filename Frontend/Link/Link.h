#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <span>
#include <vector>

namespace kiln::front {

/// Merges the units of each stage, settles implicit array sizes, drops uncalled functions, checks the stages against
/// each other, and assigns GLSL's bindings and locations. Gives one unit a stage, in pipeline order.
std::vector<ir::Unit*> link(ir::Compilation& compilation, std::span<ir::Unit* const> units);

} // namespace kiln::front
