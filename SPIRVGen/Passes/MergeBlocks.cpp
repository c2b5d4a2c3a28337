// A label that goes is replaced by the label of the block that takes its place, which mends phis and continue targets.
#include "Passes/ControlFlow.h"
#include "Passes/Passes.h"

namespace kiln::spirv {

using spv::Op;

namespace {

class BlockMerger {
public:
    BlockMerger(PassContext& context, Function& function)
        : context_(context), module_(context.module), function_(function), flow_(module_, function) {}

    void run() {
        for (Block* block : function_.blocks) {
            while (!block->isErased() && block->terminator->op == Op::Branch) {
                Block& next = module_.block((*block->terminator)[0]);
                if (!mayAbsorb(*block, next))
                    break;
                absorb(*block, next);
            }
        }
        for (Block* block : function_.blocks) {
            if (!block->isErased())
                bypassEmptyArm(*block);
        }
        std::size_t kept = 0;
        for (Block* block : function_.blocks) {
            if (!block->isErased())
                function_.blocks[kept++] = block;
        }
        function_.blocks.truncate(kept);
        context_.resolveOperands(function_);
    }

private:
    bool mayAbsorb(const Block& block, const Block& next) const {
        if (next.isErased() || flow_.predecessors(next).size() != 1)
            return false;
        const Block* owner = flow_.owner(next);
        if (block.isLoopHeader())
            return !owner && !next.merge &&
                   (next.terminator->op == Op::Branch || next.terminator->op == Op::BranchConditional);
        // The end of a loop's body can be its continue target. A merge target stays: invocations reconverge there.
        return !owner || (flow_.enclosing(next) == owner && flow_.enclosing(block) == owner && !flow_.owner(block));
    }

    void absorb(Block& block, Block& next) {
        forEachPhi(next, [&](Instruction& phi) { context_.replace(phi, phi[0]); });
        for (Instruction* instruction : next.code)
            block.code.push(module_.arena, instruction);
        if (!block.merge)
            block.merge = next.merge;
        block.terminator = next.terminator;
        context_.replace(next, block.id);
    }

    void bypassEmptyArm(Block& header) {
        Instruction& branch = *header.terminator;
        if (!header.merge || header.isLoopHeader() || branch.op != Op::BranchConditional)
            return;
        const Id merge = header.mergeTarget();
        for (Word i = 1; i <= 2 && branch[1] != merge && branch[2] != merge; ++i) {
            Block& arm = module_.block(branch[i]);
            if (arm.code.empty() && !arm.merge && !flow_.owner(arm) && arm.terminator->op == Op::Branch &&
                (*arm.terminator)[0] == merge) {
                branch[i] = merge;
                context_.replace(arm, header.id);
            }
        }
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    const ControlFlow flow_;
};

} // namespace

void mergeBlocks(PassContext& context, Function& function) {
    if (function.blocks.size() > 1)
        BlockMerger(context, function).run();
}

} // namespace kiln::spirv
