// Builtin functions of constants. They are keyed by SPIR-V instruction, so that the checkers and the passes share them.
#pragma once

#include "Ast/AstBuilder.h"
#include "Spirv/Spirv.h"

#include <optional>

namespace kiln::ir {

/// A scalar, vector or matrix constant. Like Fold/Scalar.h, folding leaves floats as doubles: see narrow().
struct Components {
    ScalarKind kind = ScalarKind::None;
    uint32_t count = 0;
    uint32_t vectors = 1; ///< of a matrix
    std::array<Scalar, 16> values{};

    /// A scalar goes with every component of the other operands.
    Scalar operator[](size_t index) const { return values[count == 1 ? 0 : index]; }
    double real(size_t index) const { return (*this)[index].asFloat(); }
};

/// Fill in the values of `result`, whose kind and shape are given. False if the instruction is not one that folds.
bool foldInstruction(spv::Glsl instruction, std::span<const Components> operands, Components& result);
bool foldInstruction(spv::Op op, std::span<const Components> operands, Components& result);

/// The value of a call, or null unless the intrinsic folds and every argument is a Constant.
Constant* foldIntrinsic(AstBuilder& ast, Compilation& compilation, const Intrinsic& intrinsic, const Type* type,
                        std::span<Expr* const> arguments, SourceLoc loc);

} // namespace kiln::ir
