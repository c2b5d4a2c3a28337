// Every path through a continue construct must lead to its back edge, even from a merge block that nothing reaches
// (SPIR-V 2.11.1). Inlining and pruning can leave such a block there, ending in OpUnreachable.
#include "Passes/ControlFlow.h"
#include "Passes/Passes.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

void mendContinueConstructs(PassContext& context, Function& function) {
    const auto isDeadEnd = [](const Block* block) { return block->terminator->op == Op::Unreachable; };
    if (std::ranges::none_of(function.blocks, isDeadEnd))
        return;
    Module& module = context.module;
    const ControlFlow flow(module, function);
    for (Block* block : function.blocks) {
        if (!isDeadEnd(block) || !flow.isInContinueConstruct(*block))
            continue;
        const Block& header = *flow.enclosing(*block);
        const bool endsContinue = header.isLoopHeader() && block->index >= module.block(header.continueTarget()).index;
        const Block& target = endsContinue ? header : module.block(header.mergeTarget());
        context.branchTo(*block, target.id);
        forEachPhi(target, [&](Instruction& phi) {
            module.rewrite(phi, Op::Phi, WordList(phi.operands()).push(module.undef(phi.type)).push(block->id));
        });
    }
}

} // namespace kiln::spirv
