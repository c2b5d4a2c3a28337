#pragma once

#include "HLSL/Context.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

/// Binds `this`, the arguments and the defaults to the parameters of a function that overload resolution has chosen.
/// A null `object` means the current method's own.
ir::Expr* buildCall(Context& context, ir::Function& function, ir::Expr* object, Arguments arguments, ir::SourceLoc loc);

/// Any method may be called on a read-only object, and one that writes to it works on a copy. Which methods do is known
/// only at the end of the source, when this is called.
void copyReadOnlyObjects(Context& context);

} // namespace kiln::front::hlsl
