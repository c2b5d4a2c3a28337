#pragma once

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

/// Locals, globals, fields or static members, by where the checker is. Gives what initializes locals, or null.
ir::Node* declareVariables(Context& context, Syntax declaration);

/// A variable with its annotations, and the qualifiers that those mean.
ir::Variable* makeVariable(Context& context, ir::Name name, const ir::Type* type, ir::Storage storage,
                           const Annotations& annotations, ir::SourceLoc loc);

} // namespace kiln::front::hlsl
