// One walk in block order. A block is visited only if a live branch reaches it, so constants flow through the branches
// that they decide. An instruction goes through the rules of Rules.h and is then looked up among those that dominate
// it.
#include "Module/BlockOrder.h"
#include "Passes/ControlFlow.h"
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/Rules.h"

#include <algorithm>
#include <bit>

namespace kiln::spirv {

using spv::Op;

namespace {

constexpr unsigned mostRewrites = 32;

/// A computation. Equal instructions give equal results if their `epoch` is the same too.
struct Computation {
    const Instruction* instruction;
    Word epoch;
    Word hash;

    Computation(const Instruction& computed, Word when) : instruction(&computed), epoch(when) {
        std::size_t mixed = word(computed.op) + (std::size_t(when) << 16);
        for (const Word operand : computed.operands())
            mixed = ir::hashCombine(mixed, operand);
        hash = Word(mixed);
    }
    bool operator==(const Computation& other) const {
        const Instruction& a = *instruction;
        const Instruction& b = *other.instruction;
        return hash == other.hash && epoch == other.epoch && a.op == b.op && a.type == b.type && a.marks == b.marks &&
               std::ranges::equal(a.operands(), b.operands());
    }
};

struct ComputationHash {
    std::size_t operator()(const Computation& computation) const { return computation.hash; }
};

struct Available {
    Id value;
    Word block;
};

/// Memory holds the same contents for as long as its epoch stays the same.
struct Epochs {
    Word local = 0;
    Word shared = 0;
};

struct BlockState {
    bool isReachable = false;
    Id onlyTarget = 0; ///< Set when its branch is pruned.
    Epochs epochsAtEnd;
};

class Simplifier {
public:
    Simplifier(PassContext& context, Function& function)
        : context_(context),
          module_(context.module),
          function_(function),
          flow_(module_, function),
          states_(function.blocks.size()) {
        available_.reserve(codeSize(function) / 2);
        context.scratch.clear();
    }

    bool run() {
        states_[0].isReachable = true;
        for (Block* block : function_.blocks) {
            if (states_[block->index].isReachable)
                visit(*block);
        }
        const bool changedPhis = settlePhis();
        if (changedPhis)
            context_.resolveOperands(function_);
        if (prunedBranches_)
            orderBlocksForAnalysis(module_, function_);
        return changedPhis || prunedBranches_;
    }

private:
    void visit(Block& block) {
        block_ = &block;
        enterEpochs(block);
        context_.rewriteCode(block, [&](Instruction& instruction) {
            if (instruction.op == Op::Phi)
                visitPhi(instruction);
            else
                visitInstruction(instruction);
        });
        pruneBranch(block);
        states_[block.index].epochsAtEnd = epochs_;
        forEachSuccessor(module_, block, [&](Id label) { states_[module_.block(label).index].isReachable = true; });
    }

    void enterEpochs(const Block& block) {
        blockEpoch_ = ++lastEpoch_;
        bool isFirst = true;
        for (const Block* from : flow_.predecessors(block)) {
            if (!isLiveEdge(*from, block))
                continue;
            const Epochs incoming = states_[from->index].epochsAtEnd;
            epochs_.local = isFirst || epochs_.local == incoming.local ? incoming.local : blockEpoch_;
            epochs_.shared = isFirst || epochs_.shared == incoming.shared ? incoming.shared : blockEpoch_;
            isFirst = false;
        }
        if (isFirst || block.isLoopHeader())
            epochs_ = {blockEpoch_, blockEpoch_};
    }

    /// A back edge has to stay for as long as its loop does.
    bool isLiveEdge(const Block& from, const Block& to) const {
        const BlockState& state = states_[from.index];
        return from.index >= to.index || (state.isReachable && (!state.onlyTarget || state.onlyTarget == to.id));
    }

    void visitPhi(Instruction& phi) {
        Word kept = 0;
        for (Word i = 0; i < phi.count; i += 2) {
            if (isLiveEdge(module_.block(phi[i + 1]), *block_)) {
                phi[kept++] = phi[i];
                phi[kept++] = phi[i + 1];
            }
        }
        phi.count = kept;
        if (!replaceIfTrivial(phi, *block_))
            phis_.push_back({&phi, block_});
    }

    /// An undefined operand may be taken to equal the others, if their value is available.
    bool replaceIfTrivial(Instruction& phi, const Block& block) {
        Id only = 0;
        bool hasUndefined = false;
        for (Word i = 0; i < phi.count; i += 2) {
            if (module_[phi[i]].op == Op::Undef)
                hasUndefined = true;
            else if (phi[i] != phi.id && phi[i] != only && std::exchange(only, phi[i]))
                return false;
        }
        if (only && hasUndefined && !isAvailableBefore(only, block))
            return false;
        context_.replace(phi, only ? only : module_.undef(phi.type));
        return true;
    }

    bool isAvailableBefore(Id value, const Block& block) const {
        if (module_.isConstant(value) || module_[value].op == Op::Variable ||
            module_[value].op == Op::FunctionParameter)
            return true;
        const Word home = context_.scratch.get(value);
        return home && home - 1 != block.index && flow_.dominates(*function_.blocks[home - 1], block);
    }

    /// A phi's operands from a back edge are only known after the walk.
    bool settlePhis() {
        bool changed = false;
        for (bool isStable = false; !isStable; changed |= !isStable) {
            isStable = true;
            for (const auto& [phi, block] : phis_) {
                if (phi->isErased())
                    continue;
                context_.resolveOperands(*phi);
                isStable &= !replaceIfTrivial(*phi, *block);
            }
        }
        return changed;
    }

    Id applyRules(Instruction& instruction) {
        switch (spv::describe(instruction.op).opClass) {
        case spv::OpClass::Composite: return foldComposites(context_, instruction);
        case spv::OpClass::Arithmetic:
            if (const Id constant =
                    instruction.marks.has(Mark::NoContraction) ? 0 : foldConstants(context_, instruction))
                return constant;
            return instruction.marks.has(Mark::NoContraction) ? 0 : foldAlgebra(context_, instruction);
        default:
            if (context_.isGlsl(instruction))
                return instruction.marks.has(Mark::NoContraction) ? 0 : foldConstants(context_, instruction);
            return foldAccess(context_, instruction);
        }
    }

    void visitInstruction(Instruction& instruction) {
        if (instruction.op == Op::Undef)
            return context_.replace(instruction, module_.undef(instruction.type));
        const bool isPlain = !instruction.marks.has({Mark::Decorated, Mark::Foreign});
        for (unsigned i = 0; isPlain && i < mostRewrites; ++i) {
            const Id result = applyRules(instruction);
            if (!result)
                break;
            if (result != instruction.id)
                return context_.replace(instruction, result);
        }
        if (instruction.id)
            context_.scratch.set(instruction.id, block_->index + 1);

        switch (effectOf(context_, instruction)) {
        case Effect::None: return reuse(instruction, 0);
        case Effect::BlockLocal: return reuse(instruction, blockEpoch_);
        case Effect::Load: return visitLoad(instruction);
        case Effect::Store: return visitStore(instruction);
        case Effect::Debug: return;
        case Effect::Observes: epochs_.shared = ++lastEpoch_; return;
        case Effect::Unknown: epochs_.local = epochs_.shared = ++lastEpoch_; return;
        }
    }

    Memory memoryAt(Id pointer) {
        const Instruction& root = rootOf(module_, pointer);
        const auto [known, isNew] = memories_.try_emplace(root.op == Op::Variable ? root.id : root.type);
        if (isNew)
            known.value() = memoryOf(module_, root);
        return known->second;
    }

    void visitLoad(Instruction& load) {
        switch (memoryAt(load[0])) {
        case Memory::ReadOnly: return reuse(load, 0);
        case Memory::Local: return reuse(load, epochs_.local);
        case Memory::Shared: return reuse(load, epochs_.shared);
        case Memory::Volatile: epochs_.shared = ++lastEpoch_; return;
        }
    }

    void visitStore(Instruction& store) {
        const bool isOwn = memoryAt(store[0]) == Memory::Local;
        // A store to a buffer stays, and with it the binding.
        if (module_[store[1]].op == Op::Undef &&
            (isOwn || module_.storageClass(module_.typeOf(store[0])) == spv::StorageClass::Output))
            return store.erase();
        (isOwn ? epochs_.local : epochs_.shared) = ++lastEpoch_;
    }

    void reuse(Instruction& instruction, Word epoch) {
        if (instruction.marks.has(Mark::Decorated))
            return;
        const Available here{instruction.id, block_->index};
        const auto [found, isNew] = available_.try_emplace(Computation(instruction, epoch), here);
        if (isNew)
            return;
        if (flow_.dominates(*function_.blocks[found->second.block], *block_))
            context_.replace(instruction, found->second.value);
        else
            found.value() = here;
    }

    Id switchTarget(const Instruction& selection, std::uint64_t selector) const {
        const Word size = caseWords(module_, selection);
        const std::uint64_t mask = ~std::uint64_t(0) >> (64 - module_.scalarWidth(module_.typeOf(selection[0])));
        for (Word i = 2; i < selection.count; i += size + 1) {
            const std::uint64_t literal = selection[i] | (size == 2 ? std::uint64_t(selection[i + 1]) << 32 : 0);
            if ((literal & mask) == selector)
                return selection[i + size];
        }
        return selection[1];
    }

    void pruneBranch(Block& block) {
        Instruction& branch = *block.terminator;
        if (branch.op != Op::BranchConditional && (branch.op != Op::Switch || branch.count == 2))
            return;
        if (const Instruction& condition = module_[branch[0]]; condition.op == Op::LogicalNot && branch.count == 3) {
            branch[0] = condition[0];
            std::swap(branch[1], branch[2]);
        }
        const std::optional<std::uint64_t> value = module_.constantBits(branch[0]);
        if (!value)
            return;
        const Id target = branch.op == Op::Switch ? switchTarget(branch, *value) : branch[*value ? 1 : 2];
        if (branch.op == Op::Switch) {
            // Nested constructs may break out of it; dissolveConstructs() looks.
            module_.rewrite(branch, Op::Switch, {branch[0], target});
        } else if (module_.block(branch[*value ? 2 : 1]).index > block.index) {
            context_.branchTo(block, target);
            if (!block.isLoopHeader())
                block.merge = nullptr;
        } else {
            return;
        }
        states_[block.index].onlyTarget = target;
        prunedBranches_ = true;
    }

    PassContext& context_; ///< Its scratch map gives each value's block, plus one.
    Module& module_;
    Function& function_;
    const ControlFlow flow_;
    std::vector<BlockState> states_;
    ir::HashMap<Computation, Available, ComputationHash> available_;
    ir::HashMap<Id, Memory> memories_;
    std::vector<std::pair<Instruction*, const Block*>> phis_;
    const Block* block_ = nullptr;
    Epochs epochs_;
    Word blockEpoch_ = 0;
    Word lastEpoch_ = 0;
    bool prunedBranches_ = false;
};

} // namespace

bool simplify(PassContext& context, Function& function) { return Simplifier(context, function).run(); }

} // namespace kiln::spirv
