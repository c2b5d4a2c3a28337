#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <string>

namespace kiln::ir {

/// Appends the unit in the form of `glslang -i`, from "Shader version" to the linker objects.
void dumpTree(const Compilation& compilation, const Unit& unit, std::string& out);

} // namespace kiln::ir
