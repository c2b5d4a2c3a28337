#include "Messages/Collect.h"

#include <algorithm>

namespace kiln {
namespace {

/// Of a longer chain of macros, the middle is left out.
constexpr size_t maxMacroNotes = 6;

Excerpt excerptOf(const ir::SourceManager& sources, ir::SourceLoc loc, ir::SourceRange range = {}) {
    Excerpt excerpt{locate(sources, loc), std::string(sources.lineText(loc))};
    const auto isOnThisLine = [&](ir::SourceLoc other) {
        return other && sources.lineText(other).data() == sources.lineText(loc).data();
    };
    const auto endOfToken = [&](ir::SourceLoc token) {
        return sources.presumed(token).column + static_cast<uint32_t>(sources.tokenText(token).size());
    };
    excerpt.firstColumn = isOnThisLine(range.first) ? sources.presumed(range.first).column : excerpt.location.column;
    excerpt.endColumn = endOfToken(isOnThisLine(range.last) ? range.last : loc);
    return excerpt;
}

std::vector<Location> includeChainOf(const ir::SourceManager& sources, ir::SourceLoc loc) {
    std::vector<Location> chain;
    for (const ir::SourceFile* file = sources.fileOf(loc); file && file->includedFrom;
         file = sources.fileOf(file->includedFrom))
        chain.push_back(locate(sources, file->includedFrom));
    std::ranges::reverse(chain);
    return chain;
}

std::vector<MacroUse> macrosOf(const ir::SourceManager& sources, ir::SourceLoc loc) {
    std::vector<ir::SourceLoc> chain;
    for (; sources.expansionOf(loc); loc = sources.expansionOf(loc)->use)
        chain.push_back(loc);
    std::ranges::reverse(chain);
    if (chain.size() > maxMacroNotes)
        chain.erase(chain.begin() + maxMacroNotes / 2, chain.end() - maxMacroNotes / 2);

    std::vector<MacroUse> macros;
    macros.reserve(chain.size());
    for (const ir::SourceLoc step : chain)
        macros.push_back({std::string(sources.expansionOf(step)->name), excerptOf(sources, sources.spellingLoc(step))});
    return macros;
}

} // namespace

Location locate(const ir::SourceManager& sources, ir::SourceLoc loc) {
    const ir::PresumedLoc presumed = sources.presumed(loc);
    return {std::string(presumed.file), presumed.line, presumed.column};
}

std::vector<Diagnostic> collectDiagnostics(const ir::Compilation& compilation, std::string_view mainPath) {
    static_assert(int(ir::Severity::Note) == int(Severity::Note) && int(ir::Severity::Error) == int(Severity::Error));
    const ir::SourceManager& sources = compilation.sources;
    std::vector<Diagnostic> collected;
    for (const ir::Diagnostic& reported : compilation.diagnostics.all()) {
        Diagnostic& diagnostic = collected.emplace_back(Diagnostic{
            static_cast<Severity>(reported.severity), reported.kind->name, reported.kind->flag, reported.message});
        if (!reported.loc) {
            diagnostic.where.location.file = mainPath;
            continue;
        }
        diagnostic.where = excerptOf(sources, reported.loc, reported.range);
        diagnostic.includedFrom = includeChainOf(sources, reported.loc);
        diagnostic.macros = macrosOf(sources, reported.loc);
    }
    return collected;
}

} // namespace kiln
