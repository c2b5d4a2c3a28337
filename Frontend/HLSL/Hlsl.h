#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <kiln/source.hpp>

namespace kiln::front::hlsl {

/// Preprocesses, parses and checks one source.
ir::Unit* checkSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes);

} // namespace kiln::front::hlsl
