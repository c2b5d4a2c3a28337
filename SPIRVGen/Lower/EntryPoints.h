// Entry points and their execution modes.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

struct LoweredEntryPoint {
    const ir::EntryPoint* source;
    Function* function;
    std::array<Id, 3> localSizeIds{}; ///< If the size is given by LocalSizeId.
};

/// Declares the function, and the capability of its stage.
LoweredEntryPoint declareEntryPoint(Context& context, const ir::EntryPoint& entry);
/// Adds OpEntryPoint and the modes, once all code is lowered.
void finishEntryPoint(Context& context, const LoweredEntryPoint& entry);

} // namespace kiln::spirv
