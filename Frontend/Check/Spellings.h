#pragma once

#include "Diagnostics/Diagnostics.h"

namespace kiln::front {

/// If an unknown name is what the other language calls a common type or function, adds a note with this one's word.
void noteOtherSpelling(ir::Diagnostics& diagnostics, Language language, ir::Name name, ir::SourceLoc loc);

} // namespace kiln::front
