// Builtin variables: their decorations, and the capabilities and modes that they need.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// `id` is the variable, or for the workgroup size the constant.
void decorateBuiltin(Context& context, Id id, const ir::Variable& variable);
/// A block has members that the shader may never touch; those that need an optional feature wait for useBuiltin().
void declareBuiltinMember(Context& context, const ir::Builtin& builtin, ir::Name name);
/// The code names this variable or member.
void useBuiltin(Context& context, const ir::Builtin& builtin, ir::Name name);

bool isVolatileBuiltin(const Context& context, const ir::Qualifiers& qualifiers);

/// The type that SPIR-V gives a builtin variable, where that is not the language's; else the variable's own.
const ir::Type* builtinStorageType(Context& context, const ir::Variable& variable);
/// Such a variable's value in the language's type.
Id adaptBuiltinValue(Context& context, Id stored, const ir::Variable& variable);

} // namespace kiln::spirv
