#pragma once

#include "Ast/Unit.h"

#include <string>

namespace kiln::ir {

/// Appends a type with its qualifiers as the tree dump has it between parentheses: " temp highp 4-component vector of
/// float".
/// A structure's members show what they inherit from `enclosing`, which by default is the layout in `qualifiers`.
void dumpType(const Type* type, const Qualifiers& qualifiers, std::string& out, const Layout* enclosing = nullptr);

/// " highp"; empty for None.
std::string_view precisionSuffix(Precision precision);

/// The layout that the tree dump shows for an expression: its own, and what an enclosing block hands down.
Layout dumpedLayout(const Expr& expr);

/// Appends the type as it stands for a parameter in Function::mangledName, without the ';': "vf4".
void mangleType(const Type* type, std::string& out);

/// "vertex", "tessellation control".
std::string_view stageName(Stage stage);

/// Appends the lines before the tree: version, requested extensions and stage layout.
void dumpUnitHeader(const Unit& unit, std::string& out);

/// The member that the expression is, or is an element of; else null.
const MemberAccess* selectedMember(const Expr& expr);

} // namespace kiln::ir
