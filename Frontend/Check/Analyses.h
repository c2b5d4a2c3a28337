#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

namespace kiln::front {

/// Marks every operation that feeds a `precise` variable, member or result with ExprFlag::Precise. Runs on a linked
/// unit.
void propagatePrecise(const ir::Compilation& compilation, ir::Unit& unit);

/// Warns of each local that is read where nothing can have written it.
void checkUninitializedReads(ir::Diagnostics& diagnostics, const ir::Function& function);

/// Warns of two resources of different kinds on one binding. Runs after bindings are assigned.
void checkBindingAliases(ir::Compilation& compilation, const ir::Unit& unit);

} // namespace kiln::front
