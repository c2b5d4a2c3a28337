#pragma once

#include "Module/Module.h"

namespace kiln::spirv {

/// Adds the capabilities for 8- and 16-bit types. Those that are only loaded, stored and converted need a storage
/// capability alone, which more devices have (SPV_KHR_8bit_storage, SPV_KHR_16bit_storage).
void inferNarrowTypeCapabilities(Module& module);

} // namespace kiln::spirv
