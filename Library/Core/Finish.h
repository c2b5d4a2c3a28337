// The back half of the flow: from a linked stage, or assembly, to a module and its texts.
#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <kiln/kiln.hpp>

namespace kiln {

Module generateModule(ir::Compilation& compilation, const ir::Unit& stage);
Module assembleModule(ir::Compilation& compilation, const Source& source);

/// Runs SPIRV-Tools as the options ask, and makes the listing, assembly and reflection. `unit` is null for assembly.
void finishOutputs(ir::Compilation& compilation, Module& module, const ir::Unit* unit);

} // namespace kiln
