#pragma once

#include "Module/Module.h"

namespace kiln::spirv {

/// Puts OpLine, DebugLine and DebugScope wherever the position changes within a block.
void insertDebugLines(Module& module);

} // namespace kiln::spirv
