#pragma once

#include "Compilation.h"

namespace kiln::ir {

/// Ends the compilation if the type is too deep or too large for the walks over it, or for SPIR-V. Call it for each
/// struct once its members are known, and for each array type that a declarator spells.
void enforceTypeLimits(Compilation& compilation, const Type* type, SourceLoc loc);

} // namespace kiln::ir
