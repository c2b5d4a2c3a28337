// Vulkan has no samplers or images within structures. Under the relaxed rules (-R) each becomes a uniform or parameter
// of its own, named by its path, and leaves an `int` in its place.
#pragma once

#include "GLSL/Context.h"

namespace kiln::front::glsl {

/// Declares the uniforms for a loose uniform of a structure type.
void declareOpaqueMembers(Context& context, ir::Name uniform, const ir::Type* type, ir::SourceLoc loc);
/// Rewrites the structures, parameters, calls and selections of a whole source.
void separateOpaqueMembers(Context& context);

} // namespace kiln::front::glsl
