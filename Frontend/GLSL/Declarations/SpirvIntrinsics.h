// GL_EXT_spirv_intrinsics.
#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

void readSpirvQualifier(Context& context, Declared& declared, Syntax qualifier);
const ir::Type* resolveSpirvType(Context& context, Syntax specifier);
/// The operation of a function declared with `spirv_instruction(...)`; null after an error.
const ir::Intrinsic* makeSpirvInstruction(Context& context, Syntax qualifier, const ir::Function& function);

} // namespace kiln::front::glsl
