#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <kiln/source.hpp>

#include <string>

namespace kiln::front::glsl {

/// Preprocesses, parses and checks one source.
ir::Unit* checkSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes);

/// The text of -E.
std::string preprocessSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes);

} // namespace kiln::front::glsl
