#pragma once

#include "Source/SourceLoc.h"
#include "Support/Arena.h"

#include <span>
#include <string_view>
#include <vector>

namespace kiln::ir {

/// Where a location is, as users should be told: #line directives applied.
struct PresumedLoc {
    std::string_view file;
    int stringNumber = 0; ///< GLSL's source string number
    bool isNamed = false; ///< the tree dump prints `file` instead of `stringNumber`
    uint32_t line = 0;
    uint32_t column = 0; ///< in bytes, from 1
};

enum class SourceRole : uint8_t { Main, Include, Preamble };

/// What a #line directive says about the text after it.
struct LineDirective {
    SourceLoc from; ///< the start of the line that gets the number
    int line = 0;
    int stringNumber = 0;
    std::string_view file;
    bool isNamed = false;
};

/// One reading of a source: a file that is included twice has two, which share their text.
struct SourceFile {
    std::string_view path;
    std::string_view text; ///< from SourceManager::decode
    SourceRole role = SourceRole::Main;
    SourceLoc start;
    SourceLoc includedFrom;
    ArenaList<LineDirective> lineDirectives;
    mutable std::span<const uint32_t> lineStarts; ///< found on first use
};

/// One use of a macro. The tokens of its body get locations of their own, which lead back to both places.
struct MacroExpansion {
    SourceLoc start;
    SourceLoc body; ///< where the definition's first token is
    SourceLoc use;  ///< the macro's name; it may be in another expansion
    std::string_view name;
};

/// Owns the text of every source of a compilation, and maps locations back to it.
class SourceManager {
public:
    explicit SourceManager(Arena& arena) : arena_(arena) {}

    /// A lasting copy of a file's bytes as UTF-8, without a byte-order mark, with '\n' ending its lines and a NUL after
    /// its end.
    std::string_view decode(std::string_view bytes);
    /// Null when the locations have run out.
    SourceFile* addFile(std::string_view path, std::string_view decodedText, SourceRole role, SourceLoc includedFrom);
    void addLineDirective(SourceFile& file, const LineDirective& directive);
    /// The start of `bodySize` new locations, or none when they have run out.
    SourceLoc addExpansion(std::string_view name, SourceLoc body, uint32_t bodySize, SourceLoc use);

    /// In the order in which they were entered.
    std::span<SourceFile* const> files() const { return files_.span(); }

    /// The innermost expansion that made the token at `loc`, or null for a token written in a file.
    const MacroExpansion* expansionOf(SourceLoc loc) const;
    /// Where the token at `loc` is written: for one that a macro made, in the definition.
    SourceLoc spellingLoc(SourceLoc loc) const;
    /// `loc`, or the use of the outermost macro that made it. All the functions below start with this.
    SourceLoc fileLoc(SourceLoc loc) const;

    /// Null for no location.
    const SourceFile* fileOf(SourceLoc loc) const;
    PresumedLoc presumed(SourceLoc loc) const;
    /// The line's number in its file, whatever #line says.
    uint32_t physicalLine(SourceLoc loc) const;
    /// Without its line break.
    std::string_view lineText(SourceLoc loc) const;
    /// The word, number, string or else the one character at `loc`, to underline it.
    std::string_view tokenText(SourceLoc loc) const;
    /// Whether `left` comes before `right` in the text that results from pasting the includes in.
    bool isBefore(SourceLoc left, SourceLoc right) const;

private:
    static constexpr uint32_t firstExpansionOffset = 1U << 30;

    uint32_t lineIndex(const SourceFile& file, SourceLoc loc) const;

    Arena& arena_;
    ArenaList<SourceFile*> files_;
    ArenaList<MacroExpansion> expansions_;
    uint32_t nextFileOffset_ = 1;
    uint32_t nextExpansionOffset_ = firstExpansionOffset;
};

} // namespace kiln::ir
