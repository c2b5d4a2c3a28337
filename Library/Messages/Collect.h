#pragma once

#include "Compilation.h"

#include <kiln/diagnostics.hpp>

#include <string_view>
#include <vector>

namespace kiln {

Location locate(const ir::SourceManager& sources, ir::SourceLoc loc);

/// Copies a compilation's diagnostics out of its memory. Those without a location are attributed to `mainPath`.
std::vector<Diagnostic> collectDiagnostics(const ir::Compilation& compilation, std::string_view mainPath);

} // namespace kiln
