#pragma once

#include "Module/Module.h"

namespace kiln::spirv {

/// Puts a function's blocks in the order that reads best, as glslang does: depth first, with the continue and merge
/// targets of a construct after the rest of it. Unreachable blocks are dropped. An unreachable merge target, which
/// must stay, is emptied to OpUnreachable, and a continue target to its back edge, unless `keepUnreachable`.
void orderBlocksForReading(Module& module, Function& function, bool keepUnreachable);

/// The same, but every block also comes after all those that branch forward to it, which the passes rely on.
void orderBlocksForAnalysis(Module& module, Function& function);

} // namespace kiln::spirv
