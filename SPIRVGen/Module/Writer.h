#pragma once

#include "Module/Module.h"

#include <vector>

namespace kiln::ir {
class Diagnostics;
}

namespace kiln::spirv {

enum class Numbering : std::uint8_t { Keep, Compact };

/// The module's words. Every block must have a terminator. Exceeding a limit of the format is reported as an error.
std::vector<Word> writeModule(const Module& module, Numbering numbering, ir::Diagnostics& diagnostics);

} // namespace kiln::spirv
