#pragma once

#include "Diagnostics/Diagnostics.h"
#include "Source/SourceManager.h"
#include "Support/Arena.h"
#include "Support/Name.h"
#include "Types/TypeTable.h"

#include <kiln/options.hpp>

namespace kiln::ir {

/// What every phase of one compilation shares. The arena outlives it, so that its memory is reused.
struct Compilation {
    Compilation(const Options& compileOptions, Arena& memory)
        : options(compileOptions),
          arena(memory),
          names(memory),
          sources(memory),
          diagnostics(compileOptions),
          types(memory) {}

    const Options& options;
    Arena& arena;
    NameTable names;
    SourceManager sources;
    Diagnostics diagnostics;
    TypeTable types;
    uint32_t variableCount = 0; ///< one more than the greatest Variable::index
    uint32_t functionCount = 0;
    unsigned nesting = 0; ///< see NestingGuard
};

/// Bounds recursion over the input, so that a 1 MB stack is always enough. Put one in each recursive walk of syntax;
/// the typed AST is then no deeper, apart from left-leaning operator chains and `else if` chains, which walks loop
/// over.
class NestingGuard {
public:
    static constexpr unsigned limit = 512;

    NestingGuard(Compilation& compilation, SourceLoc loc) : depth_(compilation.nesting) {
        if (depth_ >= limit)
            reportTooDeep(compilation, loc);
        ++depth_;
    }
    ~NestingGuard() { --depth_; }
    NestingGuard(const NestingGuard&) = delete;
    NestingGuard& operator=(const NestingGuard&) = delete;

private:
    [[noreturn]] static void reportTooDeep(Compilation& compilation, SourceLoc loc);

    unsigned& depth_;
};

} // namespace kiln::ir
