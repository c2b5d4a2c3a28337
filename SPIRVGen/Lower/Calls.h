// Calls of the program's own functions.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

Id lowerCall(Context& context, const ir::Call& call);

} // namespace kiln::spirv
