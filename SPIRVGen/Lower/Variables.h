// Variables, made on first use.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

/// Makes the variable, or the constant, if no code has named it yet.
Id declareVariable(Context& context, const ir::Variable* variable);
Place variablePlace(Context& context, const ir::Variable* variable);
spv::StorageClass storageClassOf(Context& context, const ir::Type* type, const ir::Qualifiers& qualifiers);

} // namespace kiln::spirv
