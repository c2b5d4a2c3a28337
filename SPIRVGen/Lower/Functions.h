// Function declarations and bodies.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// Declares the function on first use; lowerUnit() lowers the body of every function declared.
Function* declareFunction(Context& context, const ir::Function* function);
/// Appends the statements of `source` at the insertion point, which is in its instance, and ends that function.
void lowerBody(Context& context, const ir::Function& source);
/// The instance of `source` that takes these parameters.
Function* instantiate(Context& context, const ir::Function& source, Words parameterTypes);

enum class Passing : std::uint8_t {
    Value,
    Copy,      ///< A pointer to the caller's copy.
    Reference, ///< A pointer to the argument itself.
};
Passing passingOf(const Context& context, const ir::Variable& parameter);
/// The parameter's SPIR-V type, unless an argument by reference decides otherwise.
Id parameterType(Context& context, const ir::Variable& parameter);

} // namespace kiln::spirv
