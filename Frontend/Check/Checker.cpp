#include "Check/Checker.h"

namespace kiln::front {

Checker::Checker(ir::Compilation& owner, Language language, Stage stage)
    : compilation(owner),
      options(owner.options),
      arena(owner.arena),
      names(owner.names),
      types(owner.types),
      diagnostics(owner.diagnostics),
      ast(owner),
      scopes(owner.arena),
      unit(*owner.arena.make<ir::Unit>(language, stage)) {
    diagnostics.language = language;
}

} // namespace kiln::front
