#include "Syntax/TreeBuilder.h"

#include <algorithm>

namespace kiln::front {

TreeBuilder::TreeBuilder(SyntaxTree& tree) : tree_(tree) {
    constexpr size_t smallShaderNodes = 1024;
    tree.nodes.reserve(smallShaderNodes);
    tree.children.reserve(2 * smallShaderNodes);
    links_.reserve(smallShaderNodes / 4);
}

inline Symbol TreeBuilder::add(SyntaxKind kind, Symbol at, size_t childCount) {
    // Growing in large steps saves copying, and pages that are never touched cost nothing.
    if (const size_t count = tree_.nodes.size(); count == tree_.nodes.capacity()) {
        const size_t room = count + std::max(count, std::min<size_t>(31 * count, 1 << 18));
        tree_.nodes.reserve(room);
        tree_.children.reserve(2 * room);
    }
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
