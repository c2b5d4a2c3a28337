#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"
#include "Preprocessor/SourceInput.h"

namespace kiln::front::hlsl {

/// Preprocesses, parses and checks one HLSL source.
ir::Unit* check(ir::Compilation& compilation, const SourceInput& input);

} // namespace kiln::front::hlsl
