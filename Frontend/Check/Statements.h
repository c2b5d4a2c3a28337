#pragma once

#include "Check/Checker.h"

namespace kiln::front {

/// Checks `body`, a Compound, in the current scope, where the caller has declared the parameters, and stores it in
/// `function`. Sets Checker::current meanwhile and restores it. Returns whether the body has a `return`.
bool checkFunctionBody(Checker& checker, ir::Function& function, Syntax body);

/// Whether control can reach the end of `statement`, which may be null.
bool canComplete(const ir::Node* statement);

} // namespace kiln::front
