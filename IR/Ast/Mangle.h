#pragma once

#include "Ast/Decl.h"
#include "Compilation.h"

namespace kiln::ir {

/// For Function::mangledName, from the function's name and parameters.
std::string_view mangledName(Compilation& compilation, const Function& function);

} // namespace kiln::ir
