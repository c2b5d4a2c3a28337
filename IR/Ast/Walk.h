#pragma once

#include "Ast/Decl.h"

#include <vector>

namespace kiln::ir {

/// Appends the node's children that are present, in source order.
void appendChildren(const Node& node, std::vector<Node*>& children);

/// Appends the addresses of the node's children that are expressions, so that they can be replaced. Expression
/// statements are not among them.
void appendOperandSlots(Node& node, std::vector<Expr**>& slots);

/// Visits `root` and all below it in preorder, without recursion. `visit(Node&)` returns whether to enter the node.
template <class Visitor>
void walk(Node* root, Visitor&& visit) {
    std::vector<Node*> pending;
    if (root)
        pending.push_back(root);
    while (!pending.empty()) {
        Node* node = pending.back();
        pending.pop_back();
        if (!visit(*node))
            continue;
        const auto siblings = static_cast<ptrdiff_t>(pending.size());
        appendChildren(*node, pending);
        std::reverse(pending.begin() + siblings, pending.end());
    }
}

/// Whether evaluating it may write anything, or call a function.
bool hasSideEffects(Expr* expr);

} // namespace kiln::ir
