#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <span>
#include <vector>

namespace kiln::front {

/// Merges the units of each stage, settles implicit array sizes, drops uncalled functions, and checks the stages
/// against each other. Gives one unit a stage, in pipeline order.
std::vector<ir::Unit*> link(ir::Compilation& compilation, std::span<ir::Unit* const> units);
/// After link(), if that found no errors: GLSL's bindings and locations, and --lto.
void assignInterfaces(ir::Compilation& compilation, std::span<ir::Unit* const> stages);

} // namespace kiln::front
