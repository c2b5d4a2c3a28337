// A loop is unrolled if it has one exit and no `continue`, and running its condition on constants gives the trip count.
// Any other keeps its Unroll control, for the driver. Copies serve all the iterations but the last, which is the loop's
// own code up to its exit, so that the values used after it need no renaming.
#include "Module/BlockOrder.h"
#include "Passes/Cloner.h"
#include "Passes/ControlFlow.h"
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/Rules.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

constexpr std::size_t largestUnrolledSize = 1 << 18;
constexpr Word mostIterations = 4096;
constexpr unsigned deepestCondition = 8;

struct Loop {
    std::span<Block* const> blocks; ///< The header first.
    Block* preheader;
    Block* latch; ///< Has the back edge.
    Block* exit;  ///< Has the branch to the merge target.
    std::vector<Instruction*> phis;

    Block& header() const { return *blocks.front(); }
};

std::optional<Loop> recognize(const Module& module, const ControlFlow& flow, std::span<Block* const> blocks) {
    const Block& header = *blocks.front();
    const std::span<Block* const> entries = flow.predecessors(header);
    const std::span<Block* const> exits = flow.predecessors(module.block(header.mergeTarget()));
    const std::span<Block* const> continues = flow.predecessors(module.block(header.continueTarget()));
    if (entries.size() != 2 || exits.size() != 1 || continues.size() != 1 || flow.owner(header))
        return std::nullopt;
    const auto isTopLevel = [&](const Block& block) { return flow.enclosing(block) == &header && !block.merge; };
    Loop loop{.blocks = blocks, .preheader = entries[0], .latch = entries[1], .exit = exits[0]};
    if (loop.preheader->terminator->op != Op::Branch || loop.exit->terminator->op != Op::BranchConditional ||
        !isTopLevel(*loop.exit) || !isTopLevel(*continues[0]) || !flow.dominates(*loop.exit, *loop.latch))
        return std::nullopt;
    forEachPhi(header, [&](Instruction& phi) { loop.phis.push_back(&phi); });
    return loop;
}

class Unroller {
public:
    Unroller(PassContext& context, Function& function, const Loop& loop)
        : context_(context), module_(context.module), function_(function), loop_(loop) {}

    /// How often the back edge is taken.
    std::optional<Word> countRepeats(Word limit) {
        const Instruction& branch = *loop_.exit->terminator;
        values_ = incoming(*loop_.preheader);
        for (Word repeats = 0; repeats <= limit; ++repeats) {
            const std::optional<std::uint64_t> condition = module_.constantBits(evaluate(branch[0], deepestCondition));
            if (!condition)
                return std::nullopt;
            if (branch[*condition ? 1 : 2] == loop_.header().mergeTarget())
                return repeats;
            std::vector<Id> next = incoming(*loop_.latch);
            for (std::size_t i = 0; i < next.size(); ++i)
                next[i] = values_[i] ? evaluate(next[i], deepestCondition) : 0;
            values_ = std::move(next);
        }
        return std::nullopt;
    }

    void unroll(Word repeats) {
        Block& header = loop_.header();
        const Id merge = header.mergeTarget();
        const Instruction& exit = *loop_.exit->terminator;
        values_ = incoming(*loop_.preheader);
        const std::vector<Id> repeated = incoming(*loop_.latch);
        for (Instruction* phi : loop_.phis)
            phi->erase();
        header.merge = nullptr;
        context_.branchTo(*loop_.exit, exit[exit[1] == merge ? 2 : 1]);

        Block* previous = loop_.preheader;
        for (Word i = 0; i < repeats; ++i)
            previous = copyIteration(*previous, repeated);
        context_.branchTo(*previous, header.id);
        context_.branchTo(*loop_.exit, merge);
        for (std::size_t i = 0; i < values_.size(); ++i)
            context_.replace(*loop_.phis[i], values_[i]);
    }

private:
    std::vector<Id> incoming(const Block& from) const {
        std::vector<Id> values;
        for (const Instruction* phi : loop_.phis)
            values.push_back(phiValueFrom(*phi, from.id));
        return values;
    }

    /// The constant that a value is in the current iteration, or 0.
    Id evaluate(Id value, unsigned depth) {
        if (isFixedConstant(module_, value))
            return value;
        Instruction computation = module_[value];
        if (computation.op == Op::Phi) {
            const auto phi = std::ranges::find(loop_.phis, value, &Instruction::id);
            const Id current = phi == loop_.phis.end() ? 0 : values_[phi - loop_.phis.begin()];
            return current && isFixedConstant(module_, current) ? current : 0;
        }
        const bool isArithmetic = spv::describe(computation.op).opClass == spv::OpClass::Arithmetic;
        if (depth == 0 || !(isArithmetic || context_.isGlsl(computation)) ||
            effectOf(context_, computation) != Effect::None)
            return 0;
        WordList operands(computation.operands());
        for (Word i = isArithmetic ? 0 : 2; i < computation.count; ++i) {
            if (!(operands[i] = evaluate(operands[i], depth - 1)))
                return 0;
        }
        computation.words = operands.data();
        return foldConstants(context_, computation);
    }

    /// Returns the copy of the latch.
    Block* copyIteration(Block& previous, std::span<const Id> repeated) {
        Cloner cloner(context_);
        for (std::size_t i = 0; i < values_.size(); ++i)
            cloner.substitute(loop_.phis[i]->id, values_[i]);
        for (const Block* block : loop_.blocks)
            cloner.rename(*block);
        for (const Block* block : loop_.blocks)
            function_.blocks.push(module_.arena, cloner.copy(*block));
        for (std::size_t i = 0; i < values_.size(); ++i)
            values_[i] = cloner.renamed(repeated[i]);
        context_.branchTo(previous, cloner.renamed(loop_.header().id));
        return &module_.block(cloner.renamed(loop_.latch->id));
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    const Loop& loop_;
    std::vector<Id> values_; ///< Of the header's phis, in the current iteration.
};

std::size_t sizeOf(std::span<Block* const> blocks) {
    std::size_t size = 0;
    for (const Block* block : blocks)
        size += block->code.size() + 2;
    return size;
}

} // namespace

bool unrollLoops(PassContext& context, Function& function, Unrolling level) {
    if (std::ranges::none_of(function.blocks, &Block::asksForUnrolling))
        return false;
    Module& module = context.module;
    const ControlFlow flow(module, function);
    const std::vector<Block*> blocks(function.blocks.begin(), function.blocks.end());
    std::size_t budget = largestUnrolledSize - std::min(largestUnrolledSize, sizeOf(blocks));
    bool changed = false;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (!blocks[i]->asksForUnrolling())
            continue;
        const auto body = std::span(blocks).subspan(i, module.block(blocks[i]->mergeTarget()).index - i);
        if (level == Unrolling::Innermost && std::ranges::any_of(body.subspan(1), &Block::isLoopHeader))
            continue;
        const std::optional<Loop> loop = recognize(module, flow, body);
        if (!loop)
            continue;
        // It may use the phis of a loop that was unrolled just before.
        for (const Block* block : body)
            forEachInstruction(*block, [&](const Instruction& instruction) { context.resolveOperands(instruction); });
        Unroller unroller(context, function, *loop);
        const std::size_t size = sizeOf(body);
        if (const std::optional<Word> repeats = unroller.countRepeats(std::min(mostIterations, Word(budget / size)))) {
            unroller.unroll(*repeats);
            budget -= *repeats * size;
            i += body.size() - 1;
            changed = true;
        }
    }
    if (changed) {
        context.resolveOperands(function);
        orderBlocksForAnalysis(module, function);
    }
    return changed;
}

} // namespace kiln::spirv
