#include "Syntax/TreeBuilder.h"

namespace kiln::front {

TreeBuilder::TreeBuilder(SyntaxTree& tree) : tree_(tree) {
    constexpr size_t smallShaderNodes = 1024;
    tree.nodes.reserve(smallShaderNodes);
    tree.children.reserve(2 * smallShaderNodes);
    links_.reserve(smallShaderNodes / 4);
    keepNodes();
}

inline GrammarSymbol TreeBuilder::add(SyntaxKind kind, GrammarSymbol at, size_t childCount) {
    SyntaxNode& node = tree_.nodes.emplace_back();
    node.kind = kind;
    node.hasName = true;
    node.loc = at.loc;
    node.firstChild = static_cast<uint32_t>(tree_.children.size());
    node.childCount = static_cast<uint32_t>(childCount);
    node.payload.name = at.name;
    return {at.loc, static_cast<SyntaxId>(tree_.nodes.size() - 1), at.name};
}

GrammarSymbol TreeBuilder::node(SyntaxKind kind, GrammarSymbol at, std::initializer_list<GrammarSymbol> children) {
    const GrammarSymbol result = add(kind, at, children.size());
    for (const GrammarSymbol& child : children)
        tree_.children.push_back(child.id);
    return result;
}

GrammarSymbol TreeBuilder::operation(SyntaxKind kind, GrammarSymbol at, std::initializer_list<GrammarSymbol> children) {
    return withDetail(node(kind, at, children), at.id);
}

GrammarSymbol TreeBuilder::literal(const Number& number, ir::SourceLoc loc) {
    const GrammarSymbol result = add(number.isFloat ? SyntaxKind::FloatLiteral : SyntaxKind::IntLiteral, {loc}, 0);
    SyntaxNode& node = tree_.nodes.back();
    node.hasName = false;
    node.isDecimal = number.isDecimal;
    if (number.isFloat)
        node.payload.floatValue = number.floatValue;
    else
        node.payload.intValue = number.intValue;
    return withDetail(result, number.suffix);
}

GrammarSymbol TreeBuilder::boolean(bool value, ir::SourceLoc loc) {
    return withKind(literal({.intValue = value}, loc), SyntaxKind::BoolLiteral);
}

GrammarSymbol TreeBuilder::withKind(GrammarSymbol node, SyntaxKind kind) {
    tree_.nodes[node.id].kind = kind;
    return node;
}

GrammarSymbol TreeBuilder::withChild(GrammarSymbol node, uint32_t index, GrammarSymbol child) {
    tree_.children[tree_.nodes[node.id].firstChild + index] = child.id;
    return node;
}

GrammarSymbol TreeBuilder::closedBy(GrammarSymbol node, GrammarSymbol token) {
    SyntaxNode& closed = tree_.nodes[node.id];
    closed.hasName = false;
    std::construct_at(&closed.payload.closingLoc, token.loc);
    return node;
}

GrammarSymbol TreeBuilder::withPrefix(GrammarSymbol node, GrammarSymbol chain, uint32_t index) {
    for (const Syntax existing : view(node).child(index))
        chain = append(chain, symbolOf(existing));
    return withChild(node, index, list(chain));
}

void TreeBuilder::keepNodes() {
    tree_.nodes.emplace_back();
    keptNodes_ = tree_.nodes.size();
    keptChildren_ = tree_.children.size();
}

void TreeBuilder::dropNodes() {
    tree_.nodes.resize(keptNodes_);
    tree_.children.resize(keptChildren_);
    if (SyntaxNode& spare = tree_.nodes.back(); spare.kind != SyntaxKind::None) {
        spare.childCount = 0;
        keepNodes();
    }
}

GrammarSymbol TreeBuilder::moveToSpareNode(GrammarSymbol node) {
    tree_.nodes[keptNodes_ - 1] = tree_.nodes[node.id];
    return {node.loc, static_cast<SyntaxId>(keptNodes_ - 1)};
}

GrammarSymbol TreeBuilder::append(GrammarSymbol chain, GrammarSymbol node) {
    links_.push_back({node.id, chain.id, links_[chain.id].length + 1});
    return {chain.id != 0 ? chain.loc : node.loc, static_cast<uint32_t>(links_.size() - 1)};
}

GrammarSymbol TreeBuilder::join(GrammarSymbol first, GrammarSymbol second) {
    for (const Syntax node : view(list(second)))
        first = append(first, symbolOf(node));
    return first;
}

GrammarSymbol TreeBuilder::spread(SyntaxKind kind, GrammarSymbol at, GrammarSymbol chain) {
    const GrammarSymbol result = add(kind, at, links_[chain.id].length);
    size_t position = tree_.children.size() + links_[chain.id].length;
    tree_.children.resize(position);
    for (uint32_t link = chain.id; link != 0; link = links_[link].previous)
        tree_.children[--position] = links_[link].node;
    return result;
}

} // namespace kiln::front
