// GL_EXT_vulkan_glsl_relaxed (-R): OpenGL's loose uniforms and atomic counters, gathered into blocks.
#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

/// Whether the uniform has become a member of an implicit block.
bool declareRelaxedUniform(Context& context, const Declared& declared, ir::Name name, const ir::Type* type);
/// --set-block-backing
void overrideBlockStorage(const Context& context, ir::Qualifiers& block, ir::Name name);

} // namespace kiln::front::glsl
