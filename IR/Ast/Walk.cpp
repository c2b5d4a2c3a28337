#include "Ast/Walk.h"

#include "Ast/Intrinsic.h"

namespace kiln::ir {
namespace {

/// Calls `visit` on each field that holds a child: an `Expr*`, a `Node*` or a pointer to a subclass. It may be null.
template <class Visitor>
void forEachChildField(Node& node, const Visitor& visit) {
    const auto each = [&visit](auto&... fields) { (visit(fields), ...); };
    const auto list = [&visit](auto fields) { std::for_each(fields.begin(), fields.end(), visit); };
    switch (node.kind) {
    case NodeKind::Invalid:
    case NodeKind::Constant:
    case NodeKind::StringLiteral:
    case NodeKind::VariableRef:
    case NodeKind::FunctionRef: break;
    case NodeKind::Unary: each(node.to<Unary>().operand); break;
    case NodeKind::Binary: each(node.to<Binary>().left, node.to<Binary>().right); break;
    case NodeKind::Assign: each(node.to<Assign>().target, node.to<Assign>().value); break;
    case NodeKind::Convert: each(node.to<Convert>().operand); break;
    case NodeKind::Construct: list(node.to<Construct>().arguments); break;
    case NodeKind::Index: each(node.to<Index>().base, node.to<Index>().index); break;
    case NodeKind::MemberAccess: each(node.to<MemberAccess>().base); break;
    case NodeKind::Swizzle: each(node.to<Swizzle>().base); break;
    case NodeKind::TexelAccess: {
        auto& texel = node.to<TexelAccess>();
        each(texel.image, texel.coordinate, texel.lodOrSample);
        break;
    }
    case NodeKind::Conditional: {
        auto& conditional = node.to<Conditional>();
        each(conditional.condition, conditional.whenTrue, conditional.whenFalse);
        break;
    }
    case NodeKind::Comma: list(node.to<Comma>().operands); break;
    case NodeKind::Call: list(node.to<Call>().arguments); break;
    case NodeKind::IntrinsicCall: list(node.to<IntrinsicCall>().arguments); break;
    case NodeKind::Sequence: list(node.to<Sequence>().statements); break;
    case NodeKind::If: each(node.to<If>().condition, node.to<If>().whenTrue, node.to<If>().whenFalse); break;
    case NodeKind::Loop: {
        auto& loop = node.to<Loop>();
        loop.testsFirst ? each(loop.condition, loop.body, loop.step) : each(loop.body, loop.condition, loop.step);
        break;
    }
    case NodeKind::Switch: each(node.to<Switch>().selector, node.to<Switch>().body); break;
    case NodeKind::CaseLabel: each(node.to<CaseLabel>().value); break;
    case NodeKind::Jump: each(node.to<Jump>().value); break;
    case NodeKind::FunctionDefinition: each(node.to<FunctionDefinition>().function->body); break;
    }
}

bool isEffect(const Node& node) {
    switch (node.kind) {
    case NodeKind::Invalid:
    case NodeKind::Assign:
    case NodeKind::Call: return true;
    case NodeKind::Unary: return isIncrement(node.to<Unary>().op);
    case NodeKind::IntrinsicCall: return node.to<IntrinsicCall>().intrinsic->hasSideEffects();
    default: return false;
    }
}

} // namespace

void appendChildren(const Node& node, std::vector<Node*>& children) {
    forEachChildField(const_cast<Node&>(node), [&children](Node* child) {
        if (child)
            children.push_back(child);
    });
}

void appendOperandSlots(Node& node, std::vector<Expr**>& slots) {
    forEachChildField(node, [&slots]<class Field>(Field& field) {
        if constexpr (std::is_same_v<Field, Expr*>) {
            if (field)
                slots.push_back(&field);
        }
    });
}

bool hasSideEffects(Expr* expr) {
    if (expr->kind <= NodeKind::FunctionRef || isEffect(*expr))
        return isEffect(*expr);
    bool found = false;
    walk(expr, [&found](const Node& node) { return !(found = found || isEffect(node)); });
    return found;
}

} // namespace kiln::ir
