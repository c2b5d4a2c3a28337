#include "Compilation.h"

namespace kiln::ir {

KILN_ERROR(NestingTooDeep, "nesting exceeds the limit of {} levels");

void NestingGuard::reportTooDeep(Compilation& compilation, SourceLoc loc) {
    compilation.diagnostics.fatal(NestingTooDeep, loc, limit);
}

} // namespace kiln::ir
