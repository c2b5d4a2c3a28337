#pragma once

#include "Ast/Unit.h"
#include "Compilation.h"

#include <span>
#include <string>

namespace kiln::spirv {

/// The text of `glslang -q`: the uniforms, blocks, inputs and outputs that the linked stages' entry points reach, as
/// OpenGL's program interface queries would list them.
std::string queryReflection(ir::Compilation& compilation, std::span<ir::Unit* const> stages);

} // namespace kiln::spirv
