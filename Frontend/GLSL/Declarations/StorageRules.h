// Which types and qualifiers go with which storage (GLSL 4.60 section 4.3).
#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

KILN_ERROR(TypeNotAllowed, "{} cannot have type '{}'");

/// Everything about a variable that is not a block, apart from its layout and the sizes of its arrays.
void checkStorageRules(Context& context, Declared& declared, const ir::Type* type);
/// The types of an input or output block's members.
void checkInterfaceBlock(Context& context, const Declared& block, std::span<ir::Member> members);
/// For a variable or block without an initializer.
void checkArraySizes(Context& context, const ir::Qualifiers& qualifiers, const ir::Type* type, ir::SourceLoc loc);
/// The 8- and 16-bit storage extensions allow their types in buffers and between stages only.
void requireArithmeticTypes(Context& context, const ir::Type* type, ir::SourceLoc loc);
/// Marks samplers and images that GL_ARB_bindless_texture lets out of uniform storage. False if the type has other
/// handles.
bool markBindless(Context& context, ir::Qualifiers& qualifiers, const ir::Type* type);

} // namespace kiln::front::glsl
