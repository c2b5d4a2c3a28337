// Globals that an application provides: resources, constant buffers, push and specialization constants.
#pragma once

#include "HLSL/Interface/Api.h"
#include "HLSL/Interface/Interface.h"

namespace kiln::front::hlsl {

// Resources.cpp
/// A global of a resource type, an array of them, or a struct that holds some.
ir::Expr* declareResource(Context& context, const VariableDeclaration& declaration);
/// Reports the attributes of any global that do not suit its type.
void checkAttributeTargets(Context& context, const VariableDeclaration& declaration);

/// The runtime array through which a heap is read as resources of type `element`.
ir::Variable* heapVariable(Context& context, bool isSamplerHeap, const ir::Type* element);
/// Gives a global structured buffer, or an array of them, its counter if it has none yet.
void requireCounter(Context& context, ir::Variable& buffer);
/// Makes resources of the heaps that are in use. `isLive` is by Variable::index.
void declareHeaps(Context& context, const std::vector<bool>& isLive);
/// Lists a variable among the unit's globals.
ir::Variable* newGlobal(Context& context, ir::Name name, const ir::Type* type, ir::Storage storage, ir::SourceLoc loc);
/// A decoration whose operand is a string, for -fspv-reflect.
void addStringDecoration(Context& context, ir::Variable& variable, spv::Decoration decoration, std::string_view text);

// Uniforms.cpp
/// Plain data: a member of the innermost cbuffer or tbuffer, or else of the block of loose globals.
ir::Expr* declareUniform(Context& context, const VariableDeclaration& declaration);
/// Settles the offsets of the block of loose globals.
void closeGlobals(Context& context);

// Bindings.cpp
void assignBindings(Context& context, const std::vector<bool>& isLive);

} // namespace kiln::front::hlsl
