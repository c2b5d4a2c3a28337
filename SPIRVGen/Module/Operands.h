// Walks over instructions and their operands.
#pragma once

#include "Module/Module.h"
#include "Spirv/Grammar.h"

#include <array>

namespace kiln::spirv {

/// Divides an instruction's words into operands, as the grammar says. Pairs come as two operands, and the parameters
/// of an enumerant follow it. Words that the grammar doesn't explain come as LiteralInteger.
class OperandReader {
public:
    /// `operands` excludes the result and its type. `caseWords` is the size of OpSwitch's literals.
    OperandReader(spv::Op op, Words operands, Word caseWords = 1);

    /// Moves to the next operand; false at the end.
    bool next();
    bool isId() const;

    spv::Kind kind = spv::Kind::LiteralInteger;
    Word first = 0;
    Word count = 0;

private:
    void expect(spv::Op op);
    void expectParameters(spv::Kind enumeration, Word value);
    spv::Kind nextKind();

    Words operands_;
    Word caseWords_;
    std::span<const spv::Operand> expected_;
    std::array<spv::Kind, 32> pending_{}; ///< A stack, read before `expected_`.
    Word pendingCount_ = 0;
};

/// The size of an OpSwitch's literals, in words.
inline Word caseWords(const Module& module, const Instruction& selection) {
    return module[module.typeOf(selection[0])][0] > 32 ? 2 : 1;
}

/// Calls `visit(Id&)` for each operand that is an id.
template <class Visit>
void forEachId(const Module& module, const Instruction& instruction, Visit&& visit) {
    Word* const words = instruction.words;
    const Word count = instruction.count;
    if (instruction.marks.has(Mark::Foreign)) {
        for (Word i = 0; i < count; ++i) {
            if (i >= 32 || !(words[count] >> i & 1))
                visit(words[i]);
        }
        return;
    }
    const spv::Enumerant& form = spv::describe(instruction.op);
    if (form.leadingIds == spv::Enumerant::OnlyIds || count <= form.leadingIds) {
        for (Word i = 0; i < count; ++i)
            visit(words[i]);
    } else if (form.literalTail) {
        for (Word i = 0; i < form.leadingIds; ++i)
            visit(words[i]);
    } else if (instruction.op == spv::Op::ExtInst) {
        visit(words[0]);
        for (Word i = 2; i < count; ++i)
            visit(words[i]);
    } else {
        const Word literalSize = instruction.op == spv::Op::Switch ? caseWords(module, instruction) : 1;
        for (OperandReader operand(instruction.op, instruction.operands(), literalSize); operand.next();) {
            if (operand.isId())
                visit(words[operand.first]);
        }
    }
}

/// Calls `visit(Id&)` for each label that a block branches to, with repeats.
template <class Visit>
void forEachSuccessor(const Module& module, const Block& block, Visit&& visit) {
    Instruction& terminator = *block.terminator;
    if (terminator.op == spv::Op::Branch) {
        visit(terminator[0]);
    } else if (terminator.op == spv::Op::BranchConditional) {
        visit(terminator[1]);
        visit(terminator[2]);
    } else if (terminator.op == spv::Op::Switch) {
        const Word step = caseWords(module, terminator) + 1;
        for (Word i = 1; i < terminator.count; i += step)
            visit(terminator[i]);
    }
}

/// Calls `visit(Instruction&)` for a block's code, merge and terminator, erased ones aside.
template <class Visit>
void forEachInstruction(const Block& block, Visit&& visit) {
    for (Instruction* instruction : block.code) {
        if (!instruction->isErased())
            visit(*instruction);
    }
    if (block.merge)
        visit(*block.merge);
    if (block.terminator)
        visit(*block.terminator);
}

/// The same for a function's parameters, variables and blocks.
template <class Visit>
void forEachInstruction(const Function& function, Visit&& visit) {
    for (const InstructionList& list : {function.parameters, function.variables}) {
        for (Instruction* instruction : list) {
            if (!instruction->isErased())
                visit(*instruction);
        }
    }
    for (const Block* block : function.blocks)
        forEachInstruction(*block, visit);
}

} // namespace kiln::spirv
