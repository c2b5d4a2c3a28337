#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

namespace kiln::front {

/// Marks every operation that feeds a `precise` variable, member or result with ExprFlag::Precise. Runs on a linked
/// unit.
void propagatePrecise(ir::Unit& unit);

/// Warns of two resources of different kinds on one binding. Runs after bindings are assigned.
void checkBindingAliases(ir::Compilation& compilation, const ir::Unit& unit);

} // namespace kiln::front
