#include "Syntax/SyntaxTree.h"

namespace kiln::front {
namespace {

/// The child that is written before the node's own location, if there is one.
Syntax leadingChild(Syntax node) {
    using enum SyntaxKind;
    switch (node.kind()) {
    case Unary:
        return node.op() == ir::Op::PostIncrement || node.op() == ir::Op::PostDecrement ? node.child(0) : Syntax();
    case List:
    case Identifier:
    case TypeName:
    case Binary:
    case Assign:
    case Conditional:
    case Comma:
    case Index:
    case Member:
    case Call:
    case Construct:
    case ExpressionStatement:
    case Qualifiers: return node.child(0);
    case Type: return node.child(0) ? node.child(0) : node.child(1);
    case Variables:
    case Function:
    case Parameter:
    case Block: return node.child(1);
    default: return {};
    }
}

/// The child that is written last, if it comes after the node's own location.
Syntax trailingChild(Syntax node) {
    if (node.is(SyntaxKind::Unary))
        return leadingChild(node) ? Syntax() : node.child(0);
    if (node.is(SyntaxKind::Member))
        return node.child(2);
    if (node.is(SyntaxKind::Identifier) || node.is(SyntaxKind::TypeName))
        return node.child(1);
    for (uint32_t index = node.size(); index-- > 0;) {
        if (node.child(index))
            return node.child(index);
    }
    return {};
}

} // namespace

ir::SourceLoc Syntax::beginLoc() const {
    Syntax first = *this;
    while (const Syntax child = leadingChild(first))
        first = child;
    return first.loc();
}

ir::SourceLoc Syntax::endLoc() const {
    for (Syntax last = *this;;) {
        if (last.is(SyntaxKind::Call) || last.is(SyntaxKind::Construct) || last.is(SyntaxKind::Compound))
            return last.closingLoc();
        const Syntax child = trailingChild(last);
        if (!child)
            return last.loc();
        last = child;
    }
}

} // namespace kiln::front
