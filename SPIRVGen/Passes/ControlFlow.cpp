#include "Passes/ControlFlow.h"

#include "Module/Operands.h"

namespace kiln::spirv {

ControlFlow::ControlFlow(const Module& module, const Function& function) : nodes_(function.blocks.size()) {
    findPredecessors(module, function);
    findConstructs(module, function);
    findDominators(function);
    numberDominatorTree();
}

void ControlFlow::findPredecessors(const Module& module, const Function& function) {
    for (const Block* block : function.blocks)
        forEachSuccessor(module, *block, [&](Id label) { ++nodes_[module.block(label).index].scratch; });
    Word total = 0;
    for (Node& node : nodes_) {
        node.firstPredecessor = total;
        total += node.scratch;
    }
    predecessors_.resize(total);
    for (Block* block : function.blocks) {
        forEachSuccessor(module, *block, [&](Id label) {
            Node& to = nodes_[module.block(label).index];
            const Word end = to.firstPredecessor + to.predecessorCount;
            if (to.predecessorCount == 0 || predecessors_[end - 1] != block) {
                predecessors_[end] = block;
                ++to.predecessorCount;
            }
        });
    }
}

void ControlFlow::findConstructs(const Module& module, const Function& function) {
    Block* open = nullptr;
    for (Block* block : function.blocks) {
        while (open && open->mergeTarget() == block->id)
            open = enclosing(*open);
        Node& node = nodes_[block->index];
        node.enclosing = open;
        node.isInContinue =
            open && (isInContinueConstruct(*open) ||
                     (open->isLoopHeader() && block->index >= module.block(open->continueTarget()).index));
        if (!block->merge)
            continue;
        open = block;
        nodes_[module.block(block->mergeTarget()).index].owner = block;
        if (block->isLoopHeader())
            nodes_[module.block(block->continueTarget()).index].owner = block;
    }
}

// One pass is enough, because structured control flow is reducible. Going from the last predecessor to the first keeps
// a long run of breaks linear.
void ControlFlow::findDominators(const Function& function) {
    for (const Block* block : function.blocks) {
        Block* common = nullptr;
        const std::span<Block* const> from = predecessors(*block);
        for (std::size_t i = from.size(); i-- > 0;) {
            Block* other = from[i];
            if (other->index >= block->index)
                continue;
            if (!common)
                common = other;
            while (common != other) {
                Block*& later = common->index > other->index ? common : other;
                later = dominator(*later);
            }
        }
        nodes_[block->index].dominator = common ? common : owner(*block);
    }
}

void ControlFlow::numberDominatorTree() {
    for (std::size_t i = nodes_.size(); i-- > 1;)
        nodes_[nodes_[i].dominator->index].subtreeSize += nodes_[i].subtreeSize;
    for (Node& node : nodes_) {
        if (node.dominator) {
            Word& nextChild = nodes_[node.dominator->index].scratch;
            node.preorder = nextChild;
            nextChild += node.subtreeSize;
        }
        node.scratch = node.preorder + 1;
    }
}

} // namespace kiln::spirv
