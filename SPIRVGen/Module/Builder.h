// Appends code to a module's functions.
#pragma once

#include "Module/Module.h"

namespace kiln::spirv {

/// Blocks may be filled in any order and dead ones may be left anywhere: finishModule() orders them, drops the
/// unreachable with their names and decorations, and ends a block that has no terminator with OpUnreachable.
///
/// For the passes, a value that one statement makes and another uses must go through a variable, unless it is made in
/// the function's entry block. Phis may join the arms of an expression.
class Builder {
public:
    explicit Builder(Module& target) : module(target) {}

    /// Takes ids in this order: the function's type, if new; the parameters; the function; its entry block.
    /// The insertion point stays.
    Function* createFunction(Id resultType, Words parameterTypes,
                             spv::FunctionControl control = spv::FunctionControl::None);
    /// An OpVariable at the end of the current function's variables. `pointer` is the variable's own type.
    Id localVariable(Id pointer, Id initializer = 0);

    /// Takes an id for a block of the current function.
    Block* createBlock();
    /// Continues at the end of a function's entry block, or of a block of the current function.
    void enter(Function* target) {
        function = target;
        block = &target->entry();
    }
    void enter(Block* target) { block = target; }
    bool isTerminated() const { return block->terminator != nullptr; }

    /// Appends any instruction, merges and terminators included, and returns its new id, or 0 if it has no result.
    /// `type` is 0 if it has none. Whatever follows a terminator in the same block is dropped.
    Id emit(spv::Op op, Id type, Words operands);
    /// The same for an instruction whose id was reserved.
    Instruction* emitWithId(spv::Op op, Id type, Id id, Words operands);
    /// Inline SPIR-V, which the passes leave alone. Bit i of `literals` is set if operand word i is not an id.
    /// It has a result if `type` is not 0.
    Id emitForeign(spv::Op op, Id type, Words operands, Word literals);
    Id extended(Id type, Id set, Word number, Words operands);
    Id glsl(Id type, spv::Glsl instruction, Words operands) {
        return extended(type, module.importSet(glslSetName), word(instruction), operands);
    }

    /// `access` is the memory operands, if any.
    Id load(Id pointer, Words access = {});
    void store(Id pointer, Id value, Words access = {});
    /// Works out the result's type, which is made, if new, before the result's id is taken.
    Id accessChain(Id base, Words indices);
    Id extract(Id composite, Words indices);
    Id insert(Id object, Id composite, Words indices);
    Id call(const Function* callee, Words arguments);

    void branch(const Block* target) { emit(spv::Op::Branch, 0, {target->id}); }
    void branchIf(Id condition, const Block* ifTrue, const Block* ifFalse) {
        emit(spv::Op::BranchConditional, 0, {condition, ifTrue->id, ifFalse->id});
    }
    /// Makes the current block a header. More code may follow; the merge is written just before the terminator.
    void selectionMerge(const Block* merge, spv::SelectionControl control = spv::SelectionControl::None) {
        emit(spv::Op::SelectionMerge, 0, {merge->id, word(control)});
    }
    void loopMerge(const Block* merge, const Block* continueTarget, spv::LoopControl control = spv::LoopControl::None,
                   Words parameters = {});

    Module& module;
    Function* function = nullptr;
    Block* block = nullptr;
    ir::SourceLoc loc;          ///< Given to each new instruction.
    std::uint32_t position = 0; ///< Likewise; from Module::addPosition(), when debug information is on.
};

bool isTerminator(spv::Op op);

} // namespace kiln::spirv
