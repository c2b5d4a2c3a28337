#pragma once

#include "Module/Words.h"

#include <string>

namespace kiln::spirv {

/// The human-readable form of -H, laid out as glslang's. `binary` is a well-formed module.
std::string listing(Words binary);

} // namespace kiln::spirv
