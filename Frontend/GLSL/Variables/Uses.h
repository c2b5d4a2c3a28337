// What naming, indexing and selecting from variables means for their declarations.
#pragma once

#include "Check/Lookup.h"
#include "GLSL/Context.h"

namespace kiln::front::glsl {

/// The innermost symbol of that name. A builtin variable or constant is declared on the first call. Null if none.
Symbol* findSymbol(Context& context, ir::Name name);
/// What a call of that name means, if the source declares it. Only in GLSL 1.10 does a variable not hide a function.
Symbol* findFunctionSymbol(const Context& context, ir::Name name);
/// Offers the builtin variables of this stage and version to a "did you mean".
void considerBuiltinVariables(const Context& context, SpellingGuess& guess);
/// Reports a name that nothing declares.
ir::Expr* reportUnknownName(Context& context, ir::Name name, ir::SourceLoc loc, const SpellingGuess& guess);
/// Follows an error about an unknown word, with where it may come from: HLSL, or an extension that Kiln lacks.
void noteOrigin(Context& context, ir::Name name, ir::SourceLoc loc);

/// The expression for a Variable or BlockMember symbol; a constant's value. Notes the use, and reports a builtin whose
/// extension is off.
ir::Expr* useSymbol(Context& context, const Symbol& symbol, ir::SourceLoc loc);

/// Call it for each `structure.member`: a builtin member may need an extension.
void noteMemberUse(Context& context, const ir::Member& member, ir::SourceLoc loc);

/// Call it for each `array[index]`, once `index` is known to be an integer and, if a Constant, within a known size.
/// Grows an implicit size, and reports variable indices of arrays that can't take them: unsized arrays, and by version
/// those of samplers, blocks and fragment outputs.
void noteArrayIndex(Context& context, ir::Expr* array, ir::Expr* index, ir::SourceLoc loc);

} // namespace kiln::front::glsl
