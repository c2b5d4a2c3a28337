// The rules that simplify() applies to one instruction at a time. Each returns the value that replaces the instruction,
// or the instruction's own id after rewriting it in place, or 0 if it doesn't apply.
#pragma once

#include "Passes/PassContext.h"

namespace kiln::spirv {

/// The rules leave longer vectors alone.
constexpr Word longestVector = 4;

/// Arithmetic, comparisons, conversions and GLSL.std.450 on constant scalars and vectors. Only reads `instruction`.
Id foldConstants(PassContext& context, const Instruction& instruction);

/// Identities such as x + 0 and !!x, and selections on a constant.
Id foldAlgebra(PassContext& context, Instruction& instruction);

/// Extracts, inserts, constructs and shuffles that undo one another.
Id foldComposites(PassContext& context, Instruction& instruction);

/// Rebuilds an insert, construct or shuffle of a vector from the values that its components come from.
Id foldVector(PassContext& context, Instruction& instruction);

/// Takes a vector's component from the value that it comes from.
Id foldComponent(PassContext& context, Instruction& extract);

/// Access chains, and the operands of image instructions.
Id foldAccess(PassContext& context, Instruction& instruction);

/// A constant that can't be specialized, in any part.
inline bool isFixedConstant(const Module& module, Id value) {
    const spv::Op op = module[value].op;
    return (op >= spv::Op::ConstantTrue && op <= spv::Op::ConstantNull) || op == spv::Op::ConstantCompositeReplicateEXT;
}

/// The bits of a constant vector's component. A scalar is each of its own components.
std::optional<std::uint64_t> componentBits(const Module& module, Id constant, Word index);

/// The index of an image instruction's Offset operand, or 0.
Word offsetOperand(const Instruction& instruction);

} // namespace kiln::spirv
