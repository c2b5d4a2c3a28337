// Structs, classes and enums.
#pragma once

#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {

/// A Struct node: a definition, a forward declaration, or the `struct S` of `struct S s;`.
const ir::Type* declareStruct(Context& context, Syntax specifier);
const ir::Type* declareEnum(Context& context, Syntax specifier);

/// An incomplete struct whose scope lies in the current one. It is declared nowhere.
Record& makeStruct(Context& context, ir::Name name, ir::SourceLoc loc);
/// Checks the base and the members in a Struct node.
void defineStruct(Context& context, Record& record, Syntax specifier);
/// Adds to the struct that is being defined.
void declareField(Context& context, Syntax declarator, const ir::Type* type, const Annotations& annotations);

} // namespace kiln::front::hlsl
