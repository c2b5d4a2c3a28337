// HLSL treats resources as values, and Vulkan doesn't. Lowering emits them as values all the same, the general passes
// trace each use back to its global variable, and what is declared here deals with the rest.
#pragma once

#include "Passes/PassContext.h"

namespace kiln::ir {
class Diagnostics;
struct DiagnosticKind;
} // namespace kiln::ir

namespace kiln::spirv {

/// Whether a function's parameters or result hold a resource, or point to anything but local memory.
bool passesResources(const PassContext& context, const Function& function);

/// Whether a call passes a pointer that only inlining makes legal.
bool hasIllegalArgument(const Module& module, const Instruction& call);

/// The operand that has to be the address of a global, or null.
Word* addressOperand(const PassContext& context, Instruction& instruction);

/// Whether the module has anything that Vulkan forbids and the passes can resolve.
bool needsLegalization(PassContext& context);

/// Atomics on images and interpolation take the address of a global, which may be that of a local copy here. Makes them
/// take its value, so that the copy can be promoted.
void detachAddresses(PassContext& context, Function& function);

/// Gives those instructions the address that their value was loaded from.
bool attachAddresses(PassContext& context, Function& function);

/// Replaces the phis and selects that choose between elements of one global array, or between copies of one global.
bool resolveResourceChoices(PassContext& context, Function& function);

/// Turns each use of a local array's resource at a run-time index into a switch, whose cases have constant indices.
bool branchOverResources(PassContext& context, Function& function);

/// The error for an instruction that the stage lacks, or null.
const ir::DiagnosticKind* faultInStage(const Module& module, const Function& function, const Instruction& instruction);

bool hasIllegalCode(PassContext& context, const Function& function);

/// Reports what is still illegal.
void reportIllegalCode(PassContext& context, ir::Diagnostics& diagnostics);

} // namespace kiln::spirv
