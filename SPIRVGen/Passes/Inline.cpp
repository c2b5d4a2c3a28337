// Inlining works from the top down and streams instructions into the caller, so its cost is the size of the result,
// however long the chain of calls. A callee's entry block continues the caller's block, and the caller's code goes on
// in the callee's last block. The last copy of a function takes its instructions rather than cloning them.
#include "Module/BlockOrder.h"
#include "Passes/CallGraph.h"
#include "Passes/Cloner.h"
#include "Passes/Passes.h"

#include <utility>

namespace kiln::spirv {

using spv::Op;

namespace {

class Inliner {
public:
    Inliner(PassContext& context, const CallGraph& calls) : context_(context), module_(context.module), calls_(calls) {
        for (const CallGraph::Node& node : calls.nodes())
            copiesLeft_.push_back(node.copies);
    }

    void expandCallsIn(Function& function) {
        function_ = &function;
        context_.scratch.clear();
        frames_.push_back({.blocks = std::exchange(function.blocks, {}).span()});
        openBlock(frames_.back(), true);
        while (!frames_.empty()) {
            if (!streamCode(frames_.back()))
                finishBlock(frames_.back());
        }
        for (const Block* block : function.blocks)
            forEachPhi(*block, [&](Instruction& phi) { mendPhi(phi); });
        orderBlocksForAnalysis(module_, function);
    }

private:
    /// A body that is being streamed.
    struct Frame {
        std::span<Block*> blocks;    ///< Those left, the one in progress first.
        Instruction* call = nullptr; ///< What it replaces.
        Id inlinedAt = 0;
        std::span<Instruction*> code; ///< What is left of the block in progress.
        Instruction* merge = nullptr;
        Instruction* terminator = nullptr;
    };

    void openBlock(Frame& frame, bool keepsLabel) {
        Block& block = *frame.blocks.front();
        frame.code = std::exchange(block.code, {}).span();
        frame.merge = block.merge;
        frame.terminator = block.terminator;
        if (keepsLabel)
            startOutput(block);
    }

    void startOutput(Block& block) {
        output_ = &block;
        function_->blocks.push(module_.arena, &block);
    }

    Instruction* adopt(const Frame& frame, Instruction* instruction) {
        if (instruction->op != Op::Phi)
            context_.resolveOperands(*instruction);
        if (frame.inlinedAt && instruction->position) {
            DebugPosition position = module_.positions[instruction->position];
            position.inlinedAt = frame.inlinedAt;
            instruction->position = module_.addPosition(position);
        }
        return instruction;
    }

    /// True if it stopped to enter a call.
    bool streamCode(Frame& frame) {
        while (!frame.code.empty()) {
            Instruction& instruction = *frame.code.front();
            frame.code = frame.code.subspan(1);
            if (instruction.isErased() ||
                (frame.call && context_.isDebug(instruction, spv::DebugOp::FunctionDefinition)))
                continue;
            adopt(frame, &instruction);
            if (instruction.op == Op::FunctionCall && calls_.nodes()[calls_.indexOf(instruction[0])].isInlined()) {
                enter(instruction);
                return true;
            }
            output_->code.push(module_.arena, &instruction);
        }
        return false;
    }

    void finishBlock(Frame& frame) {
        const Instruction& terminator = *adopt(frame, frame.terminator);
        if (frame.call && (terminator.op == Op::Return || terminator.op == Op::ReturnValue))
            return leave(frame, terminator.op == Op::ReturnValue ? terminator[0] : 0);

        output_->merge = frame.merge ? adopt(frame, frame.merge) : nullptr;
        output_->terminator = frame.terminator;
        context_.scratch.set(frame.blocks.front()->id, output_->id);
        frame.blocks = frame.blocks.subspan(1);
        if (!frame.blocks.empty())
            return openBlock(frame, true);
        // The callee never returns, so the rest of the caller's block is unreachable.
        if (frame.call)
            startOutput(*module_.createBlock());
        leave(frame, 0);
    }

    void enter(Instruction& call) {
        const Function& original = module_.function(call[0]);
        const Function callee = --copiesLeft_[calls_.indexOf(original.id)] ? clone(original) : original;
        for (Word i = 0; i < callee.parameters.size(); ++i)
            context_.replace(*callee.parameters[i], call[i + 1]);
        for (Instruction* variable : callee.variables)
            function_->variables.push(module_.arena, variable);
        frames_.push_back({.blocks = callee.blocks.span(), .call = &call, .inlinedAt = describeCallSite(call)});
        openBlock(frames_.back(), false);
    }

    void leave(const Frame& frame, Id result) {
        if (frame.call && module_.opcode(frame.call->type) != Op::TypeVoid)
            context_.replace(*frame.call, result ? result : module_.undef(frame.call->type));
        frames_.pop_back();
    }

    Function clone(const Function& original) {
        Cloner cloner(context_);
        cloner.rename(original.parameters);
        cloner.rename(original.variables);
        for (const Block* block : original.blocks)
            cloner.rename(*block);
        Function copy;
        copy.parameters = cloner.copy(original.parameters);
        copy.variables = cloner.copy(original.variables);
        for (const Block* block : original.blocks)
            copy.blocks.push(module_.arena, cloner.copy(*block));
        return copy;
    }

    Id describeCallSite(const Instruction& call) {
        const DebugPosition site = module_.positions[call.position];
        if (!site.scope)
            return 0;
        WordList operands{context_.debugSet, word(spv::DebugOp::InlinedAt), module_.uintConstant(site.line),
                          site.scope};
        if (site.inlinedAt)
            operands.push(site.inlinedAt);
        return module_.addGlobal(Op::ExtInst, module_.voidType(), operands);
    }

    /// A predecessor's branch may now be at the end of another block.
    void mendPhi(Instruction& phi) {
        for (Word i = 0; i < phi.count; i += 2) {
            phi[i] = context_.resolve(phi[i]);
            phi[i + 1] = context_.scratch.get(phi[i + 1]);
        }
    }

    PassContext& context_;
    Module& module_;
    const CallGraph& calls_;
    std::vector<Word> copiesLeft_;
    std::vector<Frame> frames_;
    Function* function_ = nullptr;
    Block* output_ = nullptr;
};

} // namespace

void inlineCalls(PassContext& context, const CallGraph& calls) {
    Inliner inliner(context, calls);
    context.module.functions.clear();
    for (const CallGraph::Node& node : calls.nodes()) {
        if (!node.copies || !node.isKept)
            continue;
        if (!node.callees.empty())
            inliner.expandCallsIn(*node.function);
        context.module.functions.push_back(node.function);
    }
}

} // namespace kiln::spirv
