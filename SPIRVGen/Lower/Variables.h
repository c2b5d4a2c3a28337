// Variables, made on first use.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

/// Makes the variable, or the constant, if no code has named it yet.
Id declareVariable(Context& context, const ir::Variable* variable);
/// Makes a scope's variables as it is entered, so that a debugger sees them in all of it.
void declareLocals(Context& context, const ir::LexicalScope& scope);

Place variablePlace(Context& context, const ir::Variable* variable);
spv::StorageClass storageClassOf(Context& context, const ir::Type* type, const ir::Qualifiers& qualifiers);

} // namespace kiln::spirv
