#pragma once

#include "Ast/Expr.h"

#include <string>

namespace kiln::ir {

/// The words with which the tree dump introduces an operation: "add", "Construct vec4", "Convert int to float".
std::string operationName(const Expr& expr);

/// A component's kind in the tree dump: "float16_t".
std::string_view dumpedName(ScalarKind kind);

} // namespace kiln::ir
