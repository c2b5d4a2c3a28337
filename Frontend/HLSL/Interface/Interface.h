// What an application sees of an HLSL shader: its resources and its entry points. The checker calls these as it meets
// declarations.
#pragma once

#include "Ast/Decl.h"
#include "HLSL/Annotations.h"

namespace kiln::front::hlsl {

class Context;

struct VariableDeclaration {
    ir::Name name;
    const ir::Type* type = nullptr;
    ir::SourceLoc loc;
    const Annotations* annotations = nullptr; ///< never null; lasts as long as the compilation
    ir::Expr* initializer = nullptr;          ///< converted to `type`
};

/// A global or a cbuffer's member that is neither `static` nor `groupshared`. Returns what its name then stands for.
ir::Expr* declareExternal(Context& context, const VariableDeclaration& declaration);
/// Brackets the members of a cbuffer or tbuffer. Buffers may nest.
void beginBuffer(Context& context, ir::Name name, bool isTextureBuffer, const Annotations& annotations,
                 ir::SourceLoc loc);
void endBuffer(Context& context);

/// For every other variable, parameters included.
void applyAttributes(Context& context, ir::Variable& variable, const Annotations& annotations);
/// For a struct's member, before it joins the struct. Sets its majorness and offset.
void applyMemberAnnotations(Context& context, ir::Member& member, const Annotations& annotations);
/// For every function declaration, once its parameters exist.
void applyFunctionAttributes(Context& context, ir::Function& function, const Annotations& annotations);

/// For every function that is not a method or a template's instance, right after it is appended to the unit.
void onFunctionDefined(Context& context, ir::Function& function);
/// At the end of the source: builds the entry points and assigns bindings.
void finishInterface(Context& context);

} // namespace kiln::front::hlsl
