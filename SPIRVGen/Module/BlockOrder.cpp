#include "Module/BlockOrder.h"

#include "Module/Operands.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

/// Leaves nothing in a block but a terminator.
void reduceTo(Module& module, Block& block, Op terminator, Words operands) {
    for (Instruction* instruction : block.code)
        instruction->erase();
    block.code = {};
    block.merge = nullptr;
    block.terminator = module.create(terminator, 0, 0, operands);
}

/// Block::index is the old position throughout.
class BlockSorter {
public:
    BlockSorter(Module& module, Function& function)
        : module_(module), function_(function), states_(function.blocks.size()) {
        Word index = 0;
        for (Block* block : function.blocks) {
            block->index = index++;
            if (!block->terminator)
                block->terminator = module.create(Op::Unreachable, 0, 0, {});
        }
        order_.reserve(function.blocks.size());
        stack_.reserve(function.blocks.size());
    }

    void sortForReading(bool keepUnreachable) {
        stack_.push_back({&function_.entry(), Reason::Branch});
        while (!stack_.empty()) {
            const Step step = stack_.back();
            stack_.pop_back();
            State& state = states_[step.block->index];
            state.isReached |= step.reason == Reason::Branch;
            state.isDelayed &= step.reason == Reason::Branch;
            if (state.isPlaced || state.isDelayed)
                continue;
            state.isPlaced = true;
            order_.push_back(step.block);
            if (!state.isReached && !keepUnreachable) {
                if (step.reason == Reason::Continue)
                    reduceTo(module_, *step.block, Op::Branch, {step.header});
                else
                    reduceTo(module_, *step.block, Op::Unreachable, {});
                hasCutEdges_ = true;
            } else {
                pushFollowers(*step.block);
            }
        }
        commit();
        if (hasCutEdges_)
            mendPhis();
    }

    /// A reversed postorder that visits merge and continue targets first, so that they come last.
    void sortForAnalysis() {
        stack_.push_back({&function_.entry(), Reason::Branch});
        while (!stack_.empty()) {
            const Step step = stack_.back();
            stack_.pop_back();
            if (step.reason == Reason::Finish) {
                order_.push_back(step.block);
            } else if (!std::exchange(states_[step.block->index].isPlaced, true)) {
                stack_.push_back({step.block, Reason::Finish});
                forEachSuccessor(module_, *step.block, [&](Id label) { push(label, Reason::Branch); });
                if (step.block->isLoopHeader())
                    push(step.block->continueTarget(), Reason::Continue);
                if (step.block->merge)
                    push(step.block->mergeTarget(), Reason::Merge);
            }
        }
        std::ranges::reverse(order_);
        commit();
    }

private:
    enum class Reason : std::uint8_t { Branch, Continue, Merge, Finish };
    struct Step {
        Block* block;
        Reason reason;
        Id header = 0;
    };
    struct State {
        bool isReached = false;
        bool isDelayed = false;
        bool isPlaced = false;
    };

    void push(Id label, Reason reason, Id header = 0) { stack_.push_back({&module_.block(label), reason, header}); }

    void pushFollowers(const Block& block) {
        const auto delay = [&](Id label, Reason reason) {
            push(label, reason, block.id);
            states_[module_.block(label).index].isDelayed = true;
        };
        if (block.merge)
            delay(block.mergeTarget(), Reason::Merge);
        if (block.isLoopHeader())
            delay(block.continueTarget(), Reason::Continue);
        const auto first = std::ptrdiff_t(stack_.size());
        forEachSuccessor(module_, block, [&](Id label) { push(label, Reason::Branch); });
        std::reverse(stack_.begin() + first, stack_.end());
    }

    void commit() {
        for (Block* block : function_.blocks) {
            if (states_[block->index].isPlaced)
                continue;
            reduceTo(module_, *block, Op::Unreachable, {});
            block->erase();
            hasCutEdges_ = true;
        }
        function_.blocks.truncate(order_.size());
        for (Word index = 0; index < order_.size(); ++index) {
            function_.blocks[index] = order_[index];
            order_[index]->index = index;
        }
    }

    /// Drops the operands for edges that are gone. An emptied continue target gives its header an undefined value.
    void mendPhis() {
        for (const Block* block : function_.blocks) {
            for (Instruction* phi : block->code) {
                if (phi->op == Op::Phi)
                    mendPhi(*block, *phi);
                else if (!phi->isErased())
                    break;
            }
        }
    }

    void mendPhi(const Block& block, Instruction& phi) {
        Word kept = 0;
        for (Word i = 0; i < phi.count; i += 2) {
            const Block& from = module_.block(phi[i + 1]);
            if (from.terminator->op == Op::Unreachable)
                continue;
            phi[kept++] = module_[phi[i]].isErased() ? module_.undef(phi.type) : phi[i];
            phi[kept++] = from.id;
        }
        // The back edge's block was dropped, and the continue target took its place.
        if (block.isLoopHeader() && kept == 2 && phi.count > 2) {
            phi[kept++] = module_.undef(phi.type);
            phi[kept++] = block.continueTarget();
        }
        phi.count = kept;
    }

    Module& module_;
    Function& function_;
    std::vector<State> states_;
    std::vector<Step> stack_;
    std::vector<Block*> order_;
    bool hasCutEdges_ = false;
};

bool isTrivial(const Function& function) {
    return function.blocks.empty() || (function.blocks.size() == 1 && function.entry().terminator);
}

} // namespace

void orderBlocksForReading(Module& module, Function& function, bool keepUnreachable) {
    if (!isTrivial(function))
        BlockSorter(module, function).sortForReading(keepUnreachable);
}

void orderBlocksForAnalysis(Module& module, Function& function) {
    if (isTrivial(function))
        return;
    BlockSorter(module, function).sortForReading(false);
    BlockSorter(module, function).sortForAnalysis();
}

} // namespace kiln::spirv
