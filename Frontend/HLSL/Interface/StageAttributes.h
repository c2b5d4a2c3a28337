// The attributes that say how an entry point runs.
#pragma once

#include "Ast/Unit.h"

#include <optional>

namespace kiln::front::hlsl {

class Context;

/// The stage that [shader("...")] names; absent if the function has no such attribute, or after a mistake.
std::optional<Stage> declaredStage(Context& context, const ir::Function& function);
/// Fills the entry point's layout from the attributes of `function`, and reports those that its stage lacks.
void readStageAttributes(Context& context, const ir::Function& function, ir::EntryPoint& entry);
/// Adds a mode without operands, once.
void addMode(Context& context, ir::EntryPoint& entry, spv::ExecutionMode mode);

} // namespace kiln::front::hlsl
