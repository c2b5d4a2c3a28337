#pragma once

#include "Module/Module.h"

namespace kiln::spirv {

/// Adds the capabilities that follow from the module's contents, and the extensions that capabilities need:
/// - of types: 64-bit scalars, image shapes and formats, and 8- and 16-bit storage and arithmetic;
/// - of every opcode, operand, execution model and mode, and of every decoration but BuiltIn: the first that the
///   grammar lists, unless the module has one of them already;
/// - of descriptor arrays indexed by a NonUniform access chain.
/// Lowering states the rest: those of builtin variables, atomics on wide or floating-point values, images without a
/// format, runtime descriptor arrays, and wherever the grammar's first choice is not the right one.
void inferCapabilities(Module& module);

} // namespace kiln::spirv
