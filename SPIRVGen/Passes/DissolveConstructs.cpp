// Pruning and merged returns leave switches with one target and loops that run once. They are needed only while
// something nested in them breaks or continues.
#include "Module/BlockOrder.h"
#include "Passes/ControlFlow.h"
#include "Passes/Passes.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

bool isOneWaySwitch(const Block* block) { return block->terminator->op == Op::Switch && block->terminator->count == 2; }

class Dissolver {
public:
    Dissolver(PassContext& context, const Function& function)
        : context_(context), module_(context.module), flow_(module_, function) {}

    bool dissolve(Block& header) {
        if (header.isLoopHeader())
            return dissolveLoop(header);
        if (!isOneWaySwitch(&header) || !isReachedInLine(header, header.mergeTarget()))
            return false;
        context_.branchTo(header, (*header.terminator)[1]);
        header.merge = nullptr;
        return true;
    }

private:
    /// Whether only the end of the construct's own run of blocks, if anything, goes to `label`.
    bool isReachedInLine(const Block& header, Id label) const {
        const std::span<Block* const> from = flow_.predecessors(module_.block(label));
        if (from.size() != 1)
            return from.empty();
        return from[0] == &header || (flow_.enclosing(*from[0]) == &header && from[0]->terminator->op == Op::Branch);
    }

    /// do { } while (false)
    bool endsAfterOnce(const Block& header, const Block& latch) const {
        const Instruction& branch = *latch.terminator;
        const std::optional<std::uint64_t> condition =
            branch.op == Op::BranchConditional ? module_.constantBits(branch[0]) : std::nullopt;
        return condition && branch[*condition ? 1 : 2] == header.mergeTarget() &&
               flow_.predecessors(module_.block(header.mergeTarget())).size() == 1 &&
               isReachedInLine(header, header.continueTarget());
    }

    bool dissolveLoop(Block& header) {
        const std::span<Block* const> entries = flow_.predecessors(header);
        if (entries.size() != 2 || header.terminator->op != Op::Branch)
            return false;
        const bool neverContinues = flow_.predecessors(module_.block(header.continueTarget())).empty();
        if (neverContinues ? !isReachedInLine(header, header.mergeTarget()) : !endsAfterOnce(header, *entries[1]))
            return false;
        if (!neverContinues)
            context_.branchTo(*entries[1], header.mergeTarget());
        forEachPhi(header, [&](Instruction& phi) { context_.replace(phi, phiValueFrom(phi, entries[0]->id)); });
        header.merge = nullptr;
        return true;
    }

    PassContext& context_;
    const Module& module_;
    const ControlFlow flow_;
};

} // namespace

bool dissolveConstructs(PassContext& context, Function& function) {
    if (std::ranges::none_of(function.blocks,
                             [](const Block* block) { return block->isLoopHeader() || isOneWaySwitch(block); }))
        return false;
    Dissolver dissolver(context, function);
    bool changed = false;
    for (Block* block : function.blocks)
        changed |= dissolver.dissolve(*block);
    if (changed) {
        context.resolveOperands(function);
        orderBlocksForAnalysis(context.module, function);
    }
    return changed;
}

} // namespace kiln::spirv
