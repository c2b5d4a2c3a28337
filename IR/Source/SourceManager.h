#pragma once

#include "Source/SourceLoc.h"
#include "Support/Arena.h"

#include <string_view>

namespace kiln::ir {

/// Where a location is, as users should be told: #line directives applied.
struct PresumedLoc {
    std::string_view file;
    int stringNumber = 0; ///< GLSL's source string number
    bool isNamed = false; ///< the tree dump prints `file` instead of `stringNumber`
    uint32_t line = 0;
    uint32_t column = 0;
};

/// Owns the text of every source of a compilation, and maps locations back to it.
class SourceManager {
public:
    explicit SourceManager(Arena& arena);

    PresumedLoc presumed(SourceLoc loc) const;
};

} // namespace kiln::ir
