// One step of an ir::Intrinsic's recipe, with its operands evaluated.
#pragma once

#include "Ast/Intrinsic.h"
#include "Lower/Place.h"

namespace kiln::spirv {

struct Operand {
    Word value = 0; ///< An id, unless it is a literal.
    ir::Role role = ir::Role::None;
    bool isLiteral = false;
    const ir::Type* type = nullptr; ///< Of the value, or of what it points to; null for a recipe's own constants.
    Place* place = nullptr;         ///< Of a pointer, a target or an image.
};

struct Step {
    const ir::Type* type; ///< Of the result.
    std::span<const Operand> operands;
    Marks marks;

    const Operand* find(ir::Role role) const {
        const auto found = std::find_if(operands.begin(), operands.end(),
                                        [role](const Operand& operand) { return operand.role == role; });
        return found == operands.end() ? nullptr : &*found;
    }
    /// 0 if no operand has the role.
    Id operator[](ir::Role role) const {
        const Operand* operand = find(role);
        return operand ? operand->value : 0;
    }
    /// The operands without a role, from position `first` on.
    WordList plainOperands(size_t first = 0) const {
        WordList words;
        for (const Operand& operand : operands.subspan(first))
            if (operand.role == ir::Role::None)
                words.push(operand.value);
        return words;
    }
    /// Of a procedure whose first operand is a literal opcode.
    spv::Op opcode() const { return spv::Op(operands[0].value); }
};

/// Each gives the step's result, or 0 if it has none.
Id runProcedure(Context& context, ir::Procedure procedure, const Step& step);
Id runImageProcedure(Context& context, ir::Procedure procedure, const Step& step);
Id emitAtomic(Context& context, spv::Op op, const Step& step);
Id emitBarrier(Context& context, const Step& step);
Id emitFlaggedBarrier(Context& context, const Step& step);
Id emitPatchBarrier(Context& context);

/// The structure that an instruction with several results gives.
Id resultStructType(Context& context, Words members);
/// Emits a terminator. The code after it goes into a block that nothing reaches.
Id endBlock(Context& context, spv::Op op, Words operands);
/// HLSL applies some instructions to integers, scalars or matrices that SPIR-V does not. Gives 0 for the others.
Id emitForAnyShape(Context& context, spv::Op op, const Step& step);

} // namespace kiln::spirv
