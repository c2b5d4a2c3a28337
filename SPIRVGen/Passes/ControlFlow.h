#pragma once

#include "Module/Module.h"

#include <span>
#include <vector>

namespace kiln::spirv {

/// Predecessors, dominators and construct nesting, for a function whose blocks are ordered for analysis. In that order
/// a construct is the run of blocks from its header up to its merge target.
class ControlFlow {
public:
    ControlFlow(const Module& module, const Function& function);

    /// In block order, without repeats. A loop header's back edge is last.
    std::span<Block* const> predecessors(const Block& block) const {
        const Node& node = nodes_[block.index];
        return {predecessors_.data() + node.firstPredecessor, node.predecessorCount};
    }
    /// Null for the entry. An unreachable merge or continue target counts as dominated by its header.
    Block* dominator(const Block& block) const { return nodes_[block.index].dominator; }
    bool dominates(const Block& above, const Block& below) const {
        return nodes_[below.index].preorder - nodes_[above.index].preorder < nodes_[above.index].subtreeSize;
    }
    /// The block's place in a preorder walk of the dominator tree.
    Word preorder(const Block& block) const { return nodes_[block.index].preorder; }

    /// The header of the innermost construct around a block, not counting its own; null at the top level.
    Block* enclosing(const Block& block) const { return nodes_[block.index].enclosing; }
    /// The header whose merge or continue target this is, if any.
    Block* owner(const Block& block) const { return nodes_[block.index].owner; }
    bool isInContinueConstruct(const Block& block) const { return nodes_[block.index].isInContinue; }

private:
    struct Node {
        Block* dominator = nullptr;
        Block* enclosing = nullptr;
        Block* owner = nullptr;
        Word firstPredecessor = 0;
        Word predecessorCount = 0;
        Word preorder = 0;
        Word subtreeSize = 1;
        Word scratch = 0;
        bool isInContinue = false;
    };

    void findPredecessors(const Module& module, const Function& function);
    void findConstructs(const Module& module, const Function& function);
    void findDominators(const Function& function);
    void numberDominatorTree();

    std::vector<Node> nodes_;
    std::vector<Block*> predecessors_;
};

} // namespace kiln::spirv
