// From a lowered module to its words.
#pragma once

#include "Module/Module.h"

#include <vector>

namespace kiln::ir {
class Diagnostics;
}

namespace kiln::spirv {

struct PassOptions {
    bool legalize = false;        ///< For HLSL: resolve the resources that are held in variables and passed around.
    bool optimize = false;        ///< -O and -Os
    bool keepUnreachable = false; ///< Keep the code of unreachable merge blocks. No effect if passes run.
    bool preserveBindings = false;
    bool preserveInterface = false;
    bool stripDebug = false; ///< Drop names, sources and lines.
};

/// Runs the passes, orders the blocks, infers the capabilities, makes the line instructions and writes the module.
/// The words mean nothing if an error was reported.
std::vector<Word> finishModule(Module& module, const PassOptions& options, ir::Diagnostics& diagnostics);

} // namespace kiln::spirv
