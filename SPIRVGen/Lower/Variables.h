// Variables, made on first use.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

Place variablePlace(Context& context, const ir::Variable* variable);
spv::StorageClass storageClassOf(Context& context, const ir::Type* type, const ir::Qualifiers& qualifiers);

} // namespace kiln::spirv
