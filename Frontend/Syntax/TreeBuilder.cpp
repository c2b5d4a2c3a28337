#include "Syntax/TreeBuilder.h"

namespace kiln::front {

TreeBuilder::TreeBuilder(SyntaxTree& tree) : tree_(tree) {
    constexpr size_t smallShaderNodes = 1024;
    tree.nodes.reserve(smallShaderNodes);
    tree.children.reserve(2 * smallShaderNodes);
    links_.reserve(smallShaderNodes / 4);
    keepNodes();
}

inline Symbol TreeBuilder::add(SyntaxKind kind, Symbol at, size_t childCount) {
    SyntaxNode& node = tree_.nodes.emplace_back();
    node.kind = kind;
    node.hasName = true;
    node.loc = at.loc;
    node.firstChild = static_cast<uint32_t>(tree_.children.size());
    node.childCount = static_cast<uint32_t>(childCount);
    node.payload.name = at.name;
    return {at.loc, static_cast<SyntaxId>(tree_.nodes.size() - 1), at.name};
}

Symbol TreeBuilder::node(SyntaxKind kind, Symbol at, std::initializer_list<Symbol> children) {
    const Symbol result = add(kind, at, children.size());
    for (const Symbol& child : children)
        tree_.children.push_back(child.id);
    return result;
}

Symbol TreeBuilder::operation(SyntaxKind kind, Symbol at, std::initializer_list<Symbol> children) {
    return withDetail(node(kind, at, children), at.id);
}

Symbol TreeBuilder::literal(const Number& number, ir::SourceLoc loc) {
    const Symbol result = add(number.isFloat ? SyntaxKind::FloatLiteral : SyntaxKind::IntLiteral, {loc}, 0);
    SyntaxNode& node = tree_.nodes.back();
    node.hasName = false;
    node.isDecimal = number.isDecimal;
    if (number.isFloat)
        node.payload.floatValue = number.floatValue;
    else
        node.payload.intValue = number.intValue;
    return withDetail(result, number.suffix);
}

Symbol TreeBuilder::boolean(bool value, ir::SourceLoc loc) {
    return withKind(literal({.intValue = value}, loc), SyntaxKind::BoolLiteral);
}

Symbol TreeBuilder::withKind(Symbol node, SyntaxKind kind) {
    tree_.nodes[node.id].kind = kind;
    return node;
}

Symbol TreeBuilder::withChild(Symbol node, uint32_t index, Symbol child) {
    tree_.children[tree_.nodes[node.id].firstChild + index] = child.id;
    return node;
}

Symbol TreeBuilder::closedBy(Symbol node, Symbol token) {
    SyntaxNode& closed = tree_.nodes[node.id];
    closed.hasName = false;
    std::construct_at(&closed.payload.closingLoc, token.loc);
    return node;
}

Symbol TreeBuilder::withPrefix(Symbol node, Symbol chain, uint32_t index) {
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

Symbol TreeBuilder::moveToSpareNode(Symbol node) {
    tree_.nodes[keptNodes_ - 1] = tree_.nodes[node.id];
    return {node.loc, static_cast<SyntaxId>(keptNodes_ - 1)};
}

Symbol TreeBuilder::append(Symbol chain, Symbol node) {
    links_.push_back({node.id, chain.id, links_[chain.id].length + 1});
    return {chain.id != 0 ? chain.loc : node.loc, static_cast<uint32_t>(links_.size() - 1)};
}

Symbol TreeBuilder::join(Symbol first, Symbol second) {
    for (const Syntax node : view(list(second)))
        first = append(first, symbolOf(node));
    return first;
}

Symbol TreeBuilder::spread(SyntaxKind kind, Symbol at, Symbol chain) {
    const Symbol result = add(kind, at, links_[chain.id].length);
    size_t position = tree_.children.size() + links_[chain.id].length;
    tree_.children.resize(position);
    for (uint32_t link = chain.id; link != 0; link = links_[link].previous)
        tree_.children[--position] = links_[link].node;
    return result;
}

} // namespace kiln::front
