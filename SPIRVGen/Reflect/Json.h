#pragma once

#include "Module/Words.h"
#include "Support/Arena.h"

#include <string>

namespace kiln::ir {
struct Unit;
}

namespace kiln::spirv {

/// A valid module's interface, in the schema of `spirv-cross --reflect`. The unit that it was made from, if there is
/// one, adds HLSL's semantics.
std::string reflectAsJson(ir::Arena& arena, Words binary, const ir::Unit* unit);

} // namespace kiln::spirv
