#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <kiln/ast.hpp>

namespace kiln {

void showUnit(const ir::Compilation& compilation, const ir::Unit& unit, AstVisitor& visitor);

} // namespace kiln
