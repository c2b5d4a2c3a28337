#pragma once

#include "Diagnostics/Diagnostics.h"

namespace kiln::front {

/// Whether the name is the other language's for a common type or function.
bool hasOtherSpelling(Language language, ir::Name name);
/// If an unknown name is what the other language calls a common type or function, adds a note with this one's word.
void noteOtherSpelling(ir::Diagnostics& diagnostics, Language language, ir::Name name, ir::SourceLoc loc);

} // namespace kiln::front
