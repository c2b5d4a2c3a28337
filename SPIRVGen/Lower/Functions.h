// Function declarations, bodies and calls.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// Declares the function on first use; lowerUnit() lowers the body of every function declared.
Function* declareFunction(Context& context, const ir::Function* function);
/// Appends the function's statements at the insertion point, which is in that function, and ends it.
void lowerBody(Context& context, const ir::Function& function);
Id lowerCall(Context& context, const ir::Call& call);

enum class Passing : std::uint8_t {
    Value,
    Copy,      ///< A pointer to the caller's copy.
    Reference, ///< A pointer to the argument itself.
};
Passing passingOf(const Context& context, const ir::Variable& parameter);

} // namespace kiln::spirv
