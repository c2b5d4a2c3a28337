// Statements, as structured control flow.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// `node` may be null.
void lowerStatement(Context& context, const ir::Node* node);
/// Continues in a block that nothing reaches, after an instruction that ended its own.
void enterDeadBlock(Context& context);

} // namespace kiln::spirv
