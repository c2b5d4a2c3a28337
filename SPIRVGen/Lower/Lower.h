// From the typed AST to a SPIR-V module.
#pragma once

#include "Module/Module.h"

namespace kiln::ir {
struct Compilation;
struct Unit;
} // namespace kiln::ir

namespace kiln::spirv {

/// Lowers a checked and linked unit without errors; finishModule() then makes the words. It may report errors itself.
Module lowerUnit(ir::Compilation& compilation, const ir::Unit& unit);

} // namespace kiln::spirv
