#include "Ast/Expr.h"

#include "Ast/Decl.h"

namespace kiln::ir {

std::string_view spelling(Op op) {
    static constexpr std::array<std::string_view, static_cast<size_t>(Op::Copy) + 1> spellings{
        "+",  "-", "*", "/",  "%",  "<<", ">>",     "&", "|", "^", "&&",      "||",  "^^", "==",
        "!=", "<", ">", "<=", ">=", "=",  "+",      "-", "!", "~", "++",      "--",  "++", "--",
        "%",  "*", "*", "*",  "*",  "*",  "length", "*", "",  "",  "bitcast", "copy"};
    return spellings[static_cast<size_t>(op)];
}

Expr* selectedFrom(const Expr* expr) {
    switch (expr->kind) {
    case NodeKind::Index: return expr->to<Index>().base;
    case NodeKind::MemberAccess: return expr->to<MemberAccess>().base;
    case NodeKind::Swizzle: return expr->to<Swizzle>().base;
    default: return nullptr;
    }
}

Variable* rootVariable(const Expr* expr) {
    while (const Expr* base = selectedFrom(expr)) {
        if (base->type->isReference())
            return nullptr;
        expr = base;
    }
    const auto* reference = expr->as<VariableRef>();
    return reference ? reference->variable : nullptr;
}

std::optional<int64_t> constantInteger(const Expr* expr) {
    const auto* constant = expr->as<Constant>();
    if (!constant || constant->values.size() != 1 ||
        !(isInteger(expr->type->scalar) || expr->type->scalar == ScalarKind::Bool))
        return std::nullopt;
    return constant->values.front().asInt();
}

bool sameConstantExpression(const Expr* left, const Expr* right) {
    if (left == right)
        return true;
    if (!left || !right || left->kind != right->kind)
        return false;
    switch (left->kind) {
    case NodeKind::Constant: {
        const auto values = left->to<Constant>().values;
        const auto others = right->to<Constant>().values;
        return std::equal(values.begin(), values.end(), others.begin(), others.end());
    }
    case NodeKind::StringLiteral: return left->to<StringLiteral>().text == right->to<StringLiteral>().text;
    case NodeKind::VariableRef:
        return left->to<VariableRef>().variable->canonical() == right->to<VariableRef>().variable->canonical();
    case NodeKind::Convert:
        return left->type == right->type &&
               sameConstantExpression(left->to<Convert>().operand, right->to<Convert>().operand);
    default: return false;
    }
}

} // namespace kiln::ir
