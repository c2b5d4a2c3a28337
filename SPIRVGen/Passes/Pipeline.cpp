#include "Passes/Pipeline.h"

#include "Module/BlockOrder.h"
#include "Module/Capabilities.h"
#include "Module/DebugLines.h"
#include "Module/Writer.h"

namespace kiln::spirv {

std::vector<Word> finishModule(Module& module, const PassOptions& options, ir::Diagnostics& diagnostics) {
    inferCapabilities(module);
    for (Function* function : module.functions)
        orderBlocksForReading(module, *function, options.keepUnreachable);
    insertDebugLines(module);
    return writeModule(module, Numbering::Keep, diagnostics);
}

} // namespace kiln::spirv
