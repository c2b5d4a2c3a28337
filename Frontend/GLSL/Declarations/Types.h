#pragma once

#include "GLSL/Context.h"

namespace kiln::front::glsl {

/// The type that a Type node names, with the array sizes written on it; each `[]` gets a size cell of its own.
/// Defines the struct, if it holds a definition. The node's qualifiers are the caller's business.
const ir::Type* resolveType(Context& context, Syntax type);
/// `element` within the arrays of a list of ArraySizes.
const ir::Type* applyArraySizes(Context& context, const ir::Type* element, Syntax sizes);

/// What the `precision` statements in scope give to the type, or to its elements. None where there is no default.
ir::Precision defaultPrecision(const Context& context, const ir::Type* type);

/// A structure that GLSL itself declares, such as gl_TextureFootprint2DNV; null for other names.
const ir::Type* findBuiltinStruct(Context& context, std::string_view name);

} // namespace kiln::front::glsl
