#pragma once

#include "Ast/Expr.h"
#include "Compilation.h"

namespace kiln::ir {

/// What a constant or specialization-constant expression comes to when nothing is specialized; else null.
const Constant* foldWithDefaults(Compilation& compilation, Expr* expr);

} // namespace kiln::ir
