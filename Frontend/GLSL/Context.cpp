#include "GLSL/Context.h"

#include "GLSL/Declarations/Declarations.h"

namespace kiln::front::glsl {

Context::Context(ir::Compilation& owner, Stage sourceStage, DeclarationState& state)
    : StatementChecker(owner, Language::Glsl, sourceStage),
      stage(sourceStage),
      features(owner.options, owner.diagnostics, sourceStage),
      entry(*owner.arena.make<ir::EntryPoint>(sourceStage, owner.names.intern(owner.options.entryPoint))),
      declarations(state) {
    unit.entryPoints.push(arena, &entry);
}

void Context::addMode(spv::ExecutionMode mode) {
    if (!entry.layout.has(mode))
        entry.layout.modes.push(arena, {mode});
}

ir::Node* Context::localDeclaration(Syntax declaration) { return declare(*this, declaration); }

} // namespace kiln::front::glsl
