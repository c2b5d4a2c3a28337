// What Kiln leaves to SPIRV-Tools. In a build without it, each function fails and says so.
#pragma once

#include "Module/Words.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::spirv {

struct ToolTarget {
    Word spirvVersion = 0x10000; ///< As in a module's header.
    int vulkanMinor = 0;         ///< Negative for OpenGL, or for no client's rules.
    bool scalarBlockLayout = false;
    bool relaxedBlockLayout = false;
    bool skipBlockLayout = false;
    bool validateBeforeOptimizing = true;
};

struct ToolResult {
    std::string error; ///< Empty on success.
    /// The module uses something newer than the linked SPIRV-Tools, so `error` doesn't mean that it is wrong.
    bool isToolTooOld = false;
    std::vector<Word> binary; ///< From assemble() and runSpirvOpt().
    std::string text;         ///< From disassemble().
};

ToolResult validate(Words binary, const ToolTarget& target);
/// Standard assembly, indented and with friendly names.
ToolResult disassemble(Words binary);
ToolResult assemble(std::string_view text, const ToolTarget& target);
/// `flags` are spirv-opt's, such as "-O" or "--eliminate-dead-functions".
ToolResult runSpirvOpt(Words binary, std::span<const std::string> flags, const ToolTarget& target);

} // namespace kiln::spirv
