// Qualifiers as decorations.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// A global or local variable, or a constant that has a name.
void decorateVariable(Context& context, Id id, const ir::Variable& variable);
void decorateParameter(Context& context, Id id, const ir::Variable& parameter);
/// All but the layout. `block` has the qualifiers of the block that the member is in, or is null for a plain struct.
void decorateMember(Context& context, Id structure, Word index, const ir::Member& member, const ir::Qualifiers* block);
/// Says, as SPIR-V demands, whether the physical pointers in a variable or parameter may alias. Does nothing to others.
void decorateAliasing(Context& context, Id id, bool isRestrict);

} // namespace kiln::spirv
