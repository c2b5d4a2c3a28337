// Measures of the variables that stages and the API exchange.
#pragma once

#include "Ast/Unit.h"

namespace kiln::front {

/// Uniforms and buffers with one of these have no set or binding.
constexpr ir::QualifierFlags unboundResources{ir::Qualifier::PushConstant, ir::Qualifier::ShaderRecord,
                                              ir::Qualifier::DescriptorHeap};

/// Whether the variable has an outer array with an element for each vertex or primitive.
bool isArrayedIo(const ir::Qualifiers& qualifiers, Stage stage);
/// The size that the stage's layout gives that array; 0 while it is not known.
uint32_t requiredIoArraySize(const Options& options, const ir::EntryPoint& entry, const ir::Variable& variable);
/// The variable's type without that array.
const ir::Type* interfaceType(const ir::Variable& variable, Stage stage);

/// The product of the array sizes around a type, an unknown one counting as 1. These three saturate.
uint32_t elementCount(const ir::Type* type);
/// GLSL 4.60 section 4.4.1. A vertex input of three or four doubles takes one location in OpenGL, and two elsewhere.
uint32_t locationCount(const ir::Type* type, bool isOpenGlVertexInput = false);
/// GLSL 4.60 section 4.4.3.
uint32_t uniformLocationCount(const ir::Type* type);

/// The block or struct that a variable, or each of its elements, is; else null.
ir::Structure* structureOf(const ir::Variable& variable);
bool isBlock(const ir::Variable& variable);
/// A block's name, or else the variable's own: what it is matched by between sources.
ir::Name interfaceName(const ir::Variable& variable);
/// Also a user's variable or block that SPIR-V intrinsics decorate as a builtin.
bool isBuiltin(const ir::Variable& variable);
/// Whether the variable or its first member has a location.
bool hasLocation(const ir::Variable& variable);

} // namespace kiln::front
