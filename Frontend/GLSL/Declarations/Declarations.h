#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

/// Any declaration, global or local. Gives what initializes its variables, or null.
ir::Node* declare(Context& context, Syntax declaration);

ir::Node* declareVariables(Context& context, Syntax declaration);
void declareBlock(Context& context, Syntax declaration);
void declareFunction(Context& context, Syntax declaration);
/// `layout(std140) uniform;`, `invariant a, b;`
void declareQualifiers(Context& context, Syntax declaration);
/// `layout(buffer_reference) buffer Name;`, and the start of the definition. Gives the Reference type.
const ir::Type* declareBufferReference(Context& context, ir::Name name, ir::SourceLoc loc);

/// `gl_` and double underscores (GLSL 4.60 section 3.7). False for the first.
bool checkNameIsFree(Context& context, ir::Name name, ir::SourceLoc loc);
/// Declares the symbol in the current scope, unless that has one of its name, which is an error.
bool declareSymbol(Context& context, const Symbol& symbol);
/// Adds a global to the unit's linker objects.
void listGlobal(Context& context, ir::Variable* variable);
/// "anon@0" and so on.
ir::Name nextAnonymousName(Context& context);

/// A struct's or block's members; `adopt` checks each one's qualifiers and completes them.
using MemberCheck = void (*)(Context&, Declared& member, const ir::Type* type, const Declared* block);
void readMembers(Context& context, ir::Structure& structure, Syntax members, MemberCheck adopt, const Declared* block);

/// A declarator's type, whose arrays of unknown size are its own.
const ir::Type* declaratorType(Context& context, const ir::Type* base, Syntax declarator);
const ir::Type* unsizedArrayOf(Context& context, const ir::Type* element);
/// The arrays of `type` around `leaf`.
const ir::Type* withLeaf(ir::TypeTable& types, const ir::Type* type, const ir::Type* leaf);
/// Reports any unknown array size of the type.
bool requireSized(Context& context, const ir::Type* type, ir::SourceLoc loc);
/// `coopmat<...>` and its kin; `kind` is what the name alone stands for.
const ir::Type* resolveParameterizedType(Context& context, const ir::Type* kind, Syntax name);

} // namespace kiln::front::glsl
