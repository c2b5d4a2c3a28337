#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <functional>
#include <kiln/source.hpp>

#include <span>
#include <vector>

namespace kiln::front {

/// Preprocesses, parses and checks one source. The unit is whole only if no error was reported.
ir::Unit* checkSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes);

using StagesVisitor = std::function<void(std::span<ir::Unit* const>)>;

/// Merges the units of each stage, checks the stages against each other, and assigns bindings and locations.
/// Gives one unit a stage, in pipeline order, ready to be lowered. It changes the units, so dump them before.
/// `onLinked` sees the stages as the source states them, before the assignments.
std::vector<ir::Unit*> linkUnits(ir::Compilation& compilation, std::span<ir::Unit* const> units,
                                 const StagesVisitor& onLinked = {});

} // namespace kiln::front
