// The body goes inside a switch with only a default, and each return becomes a break. A break leaves only the innermost
// loop or switch, so a return from one sets a flag, which its merge block tests to break again.
#include "Module/BlockOrder.h"
#include "Module/Builder.h"
#include "Passes/ControlFlow.h"
#include "Passes/Passes.h"

#include <algorithm>
#include <utility>

namespace kiln::spirv {

using spv::Op;

namespace {

bool returns(const Block* block) {
    return block->terminator->op == Op::Return || block->terminator->op == Op::ReturnValue;
}

class ReturnMerger {
public:
    ReturnMerger(PassContext& context, Function& function)
        : context_(context),
          module_(context.module),
          function_(function),
          builder_(context.module),
          breakables_(function.blocks.size()),
          isLeftEarly_(function.blocks.size()) {
        const ControlFlow flow(module_, function);
        for (const Block* block : function.blocks) {
            if (Block* header = flow.enclosing(*block)) {
                const bool isBreakable = header->isLoopHeader() || header->terminator->op == Op::Switch;
                breakables_[block->index] = isBreakable ? header : breakables_[header->index];
            }
        }
        builder_.enter(&function);
    }

    void run() {
        const std::vector<Block*> blocks(function_.blocks.begin(), function_.blocks.end());
        exit_ = builder_.createBlock();
        if (module_.opcode(function_.type) != Op::TypeVoid) {
            Instruction& result = context_.addVariable(function_, function_.type, function_.loc);
            result.marks.add(function_.marks & Mark::RelaxedPrecision);
            result_ = result.id;
        }
        for (Block* block : blocks) {
            if (returns(block))
                replaceReturn(*block);
        }
        addExit();
        // Inner constructs first: leaving one early means leaving the next.
        for (std::size_t i = blocks.size(); i-- > 0;) {
            if (isLeftEarly_[i])
                guard(module_.block(mergeTargets_[blocks[i]->id]), *blocks[i]);
        }
        addEntry();
        orderBlocksForAnalysis(module_, function_);
    }

private:
    /// Where a break in a block, or after the construct that it heads, goes.
    Block* breakFrom(const Block& block) {
        const Block* header = breakables_[block.index];
        if (!header)
            return exit_;
        if (!isLeftEarly_[header->index])
            mergeTargets_[header->id] = header->mergeTarget();
        isLeftEarly_[header->index] = true;
        if (!hasReturned_)
            hasReturned_ = context_.addVariable(function_, module_.boolType(), function_.loc).id;
        return &module_.block(mergeTargets_[header->id]);
    }

    void replaceReturn(Block& block) {
        const Instruction& old = *std::exchange(block.terminator, nullptr);
        builder_.enter(&block);
        builder_.loc = old.loc;
        builder_.position = old.position;
        if (old.op == Op::ReturnValue)
            builder_.store(result_, old[0]);
        const Block* target = breakFrom(block);
        if (target != exit_)
            builder_.store(hasReturned_, module_.boolConstant(true));
        builder_.branch(target);
    }

    void guard(Block& merge, const Block& header) {
        Block* rest = builder_.createBlock();
        std::swap(rest->code, merge.code);
        std::swap(rest->merge, merge.merge);
        std::swap(rest->terminator, merge.terminator);
        forEachSuccessor(module_, *rest, [&](Id label) {
            forEachPhi(module_.block(label),
                       [&](Instruction& phi) { std::replace(phi.words, phi.words + phi.count, merge.id, rest->id); });
        });
        builder_.enter(&merge);
        builder_.branchIf(builder_.load(hasReturned_), breakFrom(header), rest);
    }

    void addExit() {
        builder_.enter(exit_);
        if (result_)
            builder_.emit(Op::ReturnValue, 0, {builder_.load(result_)});
        else
            builder_.emit(Op::Return, 0, {});
        builder_.position = 0;
    }

    void addEntry() {
        const Id body = function_.entry().id;
        builder_.enter(builder_.createBlock());
        std::swap(function_.blocks[0], function_.blocks.back());
        if (hasReturned_)
            builder_.store(hasReturned_, module_.boolConstant(false));
        builder_.selectionMerge(exit_);
        builder_.emit(Op::Switch, 0, {module_.uintConstant(0), body});
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    Builder builder_;
    std::vector<const Block*> breakables_; ///< By block: the header of the innermost loop or switch around it.
    std::vector<bool> isLeftEarly_;        ///< By header.
    ir::HashMap<Id, Id> mergeTargets_;     ///< Of those headers, whose own merges guard() may move.
    Block* exit_ = nullptr;
    Id result_ = 0;
    Id hasReturned_ = 0;
};

} // namespace

void mergeReturns(PassContext& context, Function& function) {
    // The last block is outside every construct.
    if (std::any_of(function.blocks.begin(), function.blocks.end() - 1, returns))
        ReturnMerger(context, function).run();
}

} // namespace kiln::spirv
