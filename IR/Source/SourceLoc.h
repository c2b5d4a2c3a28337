#pragma once

#include <compare>
#include <cstdint>

namespace kiln::ir {

/// A position in the concatenation of all of a compilation's sources; SourceManager turns it into a file and line.
/// The default is "no line", which the tree dump prints as `0:?`.
struct SourceLoc {
    uint32_t offset = 0;

    explicit operator bool() const { return offset != 0; }
    friend auto operator<=>(SourceLoc, SourceLoc) = default;
};

/// From the start of one token to the start of another, both included.
struct SourceRange {
    SourceLoc first;
    SourceLoc last;
};

} // namespace kiln::ir
