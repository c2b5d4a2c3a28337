#pragma once

#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {

/// A prototype or a definition, of a function or a method.
void declareFunction(Context& context, Syntax declaration);
/// The signature alone, checked in the current scope and declared nowhere. `owner` is null unless it is a method.
ir::Function* makeFunction(Context& context, Syntax declaration, Record* owner);
/// Gives `function` the body and the parameter names of `definition`, which has the same signature.
void adoptDefinition(ir::Function& function, const ir::Function& definition);
bool haveSameParameters(const ir::Function& left, const ir::Function& right);
/// Adds to the overloads of a name in the current scope.
void addOverload(Context& context, ir::Name name, ir::SourceLoc loc, Overload overload);

void checkBody(Context& context, ir::Function& function);
/// Notes a call, so that the body of a template's function gets checked.
void wantBody(Context& context, ir::Function& function, ir::SourceLoc loc);
/// Checks those wanted bodies that have been defined. Called between top-level declarations, so that no instantiation
/// nests in another function's.
void checkWantedBodies(Context& context);

} // namespace kiln::front::hlsl
