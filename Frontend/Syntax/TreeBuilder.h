#pragma once

#include "Preprocessor/Literals.h"
#include "Syntax/SyntaxTree.h"

#include <initializer_list>
#include <vector>

namespace kiln::front {

/// What a grammar symbol stands for: a token, a node, or a chain of nodes that is still growing. The default is the
/// absent node and the empty chain.
struct GrammarSymbol {
    ir::SourceLoc loc;
    uint32_t id = 0; ///< a node, a chain's last link, or an operator token's ir::Op
    ir::Name name;
};

/// Makes the nodes for the grammars' actions. A node takes its location and name from the symbol `at`.
class TreeBuilder {
public:
    explicit TreeBuilder(SyntaxTree& tree);

    Syntax view(GrammarSymbol node) const { return {tree_, node.id}; }
    static GrammarSymbol symbolOf(Syntax node) { return {node.loc(), node.id(), node.name()}; }
    GrammarSymbol child(GrammarSymbol node, uint32_t index) const { return symbolOf(view(node).child(index)); }
    static GrammarSymbol unnamed(GrammarSymbol at) { return {at.loc}; }

    GrammarSymbol node(SyntaxKind kind, GrammarSymbol at, std::initializer_list<GrammarSymbol> children = {});
    /// For the kinds that have an operator, which `at` is the token of.
    GrammarSymbol operation(SyntaxKind kind, GrammarSymbol at, std::initializer_list<GrammarSymbol> children);
    GrammarSymbol literal(const Number& number, ir::SourceLoc loc);
    GrammarSymbol boolean(bool value, ir::SourceLoc loc);

    // These change a node, and return it.
    template <class Detail>
    GrammarSymbol withDetail(GrammarSymbol node, Detail detail) {
        tree_.nodes[node.id].detail = static_cast<uint8_t>(detail);
        return node;
    }
    GrammarSymbol withKind(GrammarSymbol node, SyntaxKind kind);
    GrammarSymbol withChild(GrammarSymbol node, uint32_t index, GrammarSymbol child);
    GrammarSymbol closedBy(GrammarSymbol node, GrammarSymbol token);
    /// Puts a chain in front of one of the node's Lists; the first holds attributes or qualifiers.
    GrammarSymbol withPrefix(GrammarSymbol node, GrammarSymbol chain, uint32_t index = 0);

    /// The chain with one more node. Chains are linked backwards, so that error recovery can drop them at no cost.
    GrammarSymbol append(GrammarSymbol chain, GrammarSymbol node);
    GrammarSymbol chain(GrammarSymbol node) { return append({}, node); }
    GrammarSymbol join(GrammarSymbol first, GrammarSymbol second);
    /// A node with the chain as its children.
    GrammarSymbol spread(SyntaxKind kind, GrammarSymbol at, GrammarSymbol chain);
    /// A List, or the absent node for an empty chain.
    GrammarSymbol list(GrammarSymbol chain) {
        return chain.id != 0 ? spread(SyntaxKind::List, chain, chain) : GrammarSymbol();
    }
    /// Once no chain is in use.
    void forgetChains() { links_.resize(1); }

    // After a top-level declaration, one of these two: most syntax is needed only once, and its memory can serve again.
    void keepNodes();
    void dropNodes();
    /// Moves one node to where it outlives dropNodes(), though without its children.
    GrammarSymbol moveToSpareNode(GrammarSymbol node);

private:
    struct Link {
        SyntaxId node = 0;
        uint32_t previous = 0;
        uint32_t length = 0;
    };

    GrammarSymbol add(SyntaxKind kind, GrammarSymbol at, size_t childCount);

    SyntaxTree& tree_;
    std::vector<Link> links_{1};
    size_t keptNodes_ = 0; ///< the last of them is the spare one
    size_t keptChildren_ = 0;
};

} // namespace kiln::front
