#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"
#include "Module/Words.h"

namespace kiln {

/// Reports each extension of a finished module that CodeOptions::allowedExtensions leaves out, unless the source
/// names it itself.
void checkAllowedExtensions(ir::Compilation& compilation, const ir::Unit& unit, spirv::Words module);

} // namespace kiln
