// Inputs and outputs with an element for each vertex or primitive, whose size a layout gives (GLSL 4.60
// section 4.4.1.2).
#pragma once

#include "GLSL/Context.h"

namespace kiln::front::glsl {

/// Checks that such a variable is an array, and sizes it now or when the layout comes. Does nothing for others.
void declareIoArray(Context& context, ir::Variable& variable, ir::SourceLoc loc);
/// After a layout that may give sizes, or a redeclaration that did.
void sizeIoArrays(Context& context, ir::SourceLoc loc);
/// The innermost array of a `perviewNV` variable or member has an element for each view.
void sizeViewArray(Context& context, const ir::Type* viewArray, ir::SourceLoc loc);

} // namespace kiln::front::glsl
