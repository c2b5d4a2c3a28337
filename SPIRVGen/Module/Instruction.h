// Instructions, blocks and functions. All of them live in the compilation's arena.
#pragma once

#include "Module/Words.h"
#include "Source/SourceLoc.h"
#include "Spirv/Spirv.h"
#include "Support/Arena.h"
#include "Support/Flags.h"

namespace kiln::spirv {

enum class Mark : std::uint8_t {
    // The decorations that travel with a value when it is copied, and that two values must share to be merged.
    RelaxedPrecision,
    NoContraction,
    NonUniform,
    Decorated, ///< Module::decorationsOf() has more.
    Foreign,   ///< Inline SPIR-V. The word after the operands has a bit set for each that is a literal.
};
using Marks = ir::Flags<Mark, std::uint16_t>;

/// A pass deletes an instruction by making it OpNop, which is never written.
struct Instruction {
    spv::Op op = spv::Op::Nop;
    Marks marks;
    std::uint32_t count = 0; ///< Of operands, which exclude the result and its type.
    Id type = 0;
    Id id = 0;
    ir::SourceLoc loc;          ///< For errors.
    std::uint32_t position = 0; ///< For debug information: an index into Module::positions, or 0.
    Word* words = nullptr;

    Word& operator[](std::size_t index) { return words[index]; }
    Word operator[](std::size_t index) const { return words[index]; }
    Words operands(std::size_t first = 0) const { return {words + first, count - first}; }
    void erase() {
        op = spv::Op::Nop;
        count = 0;
    }
    bool isErased() const { return op == spv::Op::Nop; }
};
static_assert(sizeof(Instruction) <= 32);

using InstructionList = ir::ArenaList<Instruction*>;

/// An OpLabel and what follows it.
struct Block : Instruction {
    InstructionList code;         ///< Phis first.
    Instruction* merge = nullptr; ///< OpSelectionMerge or OpLoopMerge, in a header.
    Instruction* terminator = nullptr;
    std::uint32_t index = 0; ///< In Function::blocks, as of the last ordering.

    bool isLoopHeader() const { return merge && merge->op == spv::Op::LoopMerge; }
    bool asksForUnrolling() const { return isLoopHeader() && (merge->words[2] & word(spv::LoopControl::Unroll)); }
    Id mergeTarget() const { return merge ? merge->words[0] : 0; }
    Id continueTarget() const { return isLoopHeader() ? merge->words[1] : 0; }
};

/// An OpFunction, whose operands are its control and its type, and what follows it.
struct Function : Instruction {
    InstructionList parameters;
    InstructionList variables;    ///< Written at the start of the entry block.
    ir::ArenaList<Block*> blocks; ///< The entry first. None for an imported function.

    Id parameter(std::size_t index) const { return parameters[index]->id; }
    Block& entry() const { return *blocks[0]; }
};

} // namespace kiln::spirv
