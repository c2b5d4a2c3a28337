// What the passes share.
#pragma once

#include "Module/Module.h"
#include "Module/Operands.h"

#include <vector>

namespace kiln::spirv {

/// A number for each id, 0 at first. Clearing takes constant time, so a pass over a small function of a large module
/// stays cheap.
class IdMap {
public:
    Word get(Id id) const { return id < entries_.size() && entries_[id].stamp == stamp_ ? entries_[id].value : 0; }
    void set(Id id, Word value) {
        if (id >= entries_.size())
            entries_.resize(std::size_t(id) * 2 + 256);
        entries_[id] = {stamp_, value};
    }
    void clear() { ++stamp_; }

private:
    struct Entry {
        Word stamp;
        Word value;
    };
    std::vector<Entry> entries_;
    Word stamp_ = 1;
};

/// There are no lists of uses. A pass records that one value replaces another, and resolves operands as it meets them.
/// Between passes every operand is resolved and every function's blocks are ordered for analysis.
class PassContext {
public:
    explicit PassContext(Module& target);

    /// Erases `instruction`, whose users get `value`.
    void replace(Instruction& instruction, Id value);
    Id resolve(Id id) { return id < replacements_.size() && replacements_[id] ? follow(id) : id; }
    void resolveOperands(const Instruction& instruction) {
        forEachId(module, instruction, [&](Id& id) { id = resolve(id); });
    }
    void resolveOperands(const Function& function);

    /// Calls `visit(Instruction&)` for a block's code, with operands resolved. It may erase the instruction, and emit()
    /// puts new ones before it.
    template <class Visit>
    void rewriteCode(Block& block, Visit&& visit) {
        for (Instruction* instruction : block.code) {
            if (instruction->isErased())
                continue;
            origin_ = instruction;
            resolveOperands(*instruction);
            visit(*instruction);
            if (!instruction->isErased())
                code_.push_back(instruction);
        }
        commitCode(block);
        resolveOperands(*block.terminator);
    }
    Instruction& emit(spv::Op op, Id type, Words operands);
    /// An instruction at the source position of `origin`, in no list yet.
    Instruction* createAt(const Instruction& origin, spv::Op op, Id type, Words operands);
    void prepend(Block& block, std::span<Instruction* const> instructions);
    /// Ends a block with a plain branch; its merge stays.
    void branchTo(Block& block, Id label) { module.rewrite(*block.terminator, spv::Op::Branch, {label}); }
    Instruction& addVariable(Function& function, Id pointee, ir::SourceLoc loc);

    bool isGlsl(const Instruction& instruction) const { return isOfSet(instruction, glslSet); }
    bool isDebug(const Instruction& instruction) const { return isOfSet(instruction, debugSet); }
    bool isDebug(const Instruction& instruction, spv::DebugOp op) const {
        return isDebug(instruction) && instruction[1] == word(op);
    }

    /// Whether a type is, or has as a part, something that Vulkan doesn't let a local variable hold.
    bool holdsResource(Id type) const;

    Module& module;
    const Id glslSet;
    const Id debugSet;
    /// No execution mode asks for particular rounding, denormals or signed zeros.
    const bool mayFoldFloats;
    IdMap scratch; ///< For the running pass, which clears it first.
    IdMap clones;  ///< For Cloner.

private:
    static bool isOfSet(const Instruction& instruction, Id set) {
        return instruction.op == spv::Op::ExtInst && instruction[0] == set;
    }
    Id follow(Id id);
    void commitCode(Block& block);

    ir::HashSet<Id> structsWithResources_;
    std::vector<Id> replacements_;
    std::vector<Instruction*> code_;
    const Instruction* origin_ = nullptr;
};

/// Calls `visit(Instruction&)` for a block's phis.
template <class Visit>
void forEachPhi(const Block& block, Visit&& visit) {
    for (Instruction* instruction : block.code) {
        if (instruction->op == spv::Op::Phi)
            visit(*instruction);
        else if (!instruction->isErased())
            return;
    }
}

/// Erased instructions included.
std::size_t codeSize(const Function& function);

/// The value that a phi takes from a block, or 0.
Id phiValueFrom(const Instruction& phi, Id label);

} // namespace kiln::spirv
