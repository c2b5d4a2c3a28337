// Changing checked code, once the entry points are known.
#pragma once

#include "Ast/Walk.h"
#include "HLSL/Context.h"

#include <algorithm>
#include <vector>

namespace kiln::front::hlsl {

/// Replaces every outermost expression for which `replace` gives another.
template <class Replace>
void rewrite(ir::Node* body, Replace&& replace) {
    std::vector<ir::Expr**> operands;
    const auto rewriteStatement = [&](ir::Node*& statement) {
        if (statement && statement->isExpression())
            statement = replace(static_cast<ir::Expr*>(statement));
    };
    ir::walk(body, [&](ir::Node& node) {
        operands.clear();
        appendOperandSlots(node, operands);
        for (ir::Expr** operand : operands)
            *operand = replace(*operand);
        if (auto* sequence = node.as<ir::Sequence>()) {
            std::for_each(sequence->statements.begin(), sequence->statements.end(), rewriteStatement);
        } else if (auto* branch = node.as<ir::If>()) {
            rewriteStatement(branch->whenTrue);
            rewriteStatement(branch->whenFalse);
        } else if (auto* loop = node.as<ir::Loop>()) {
            rewriteStatement(loop->body);
        }
        return true;
    });
}

/// Selects from `base` what the Index, MemberAccess or Swizzle `model` selects from its own.
inline ir::Expr* selectLike(Context& context, ir::Expr* base, const ir::Expr& model) {
    if (const auto* element = model.as<ir::Index>())
        return context.ast.index(base, element->index, model.loc);
    if (const auto* member = model.as<ir::MemberAccess>())
        return context.ast.member(base, member->index, model.loc);
    auto* swizzle = context.arena.make<ir::Swizzle>(model.to<ir::Swizzle>());
    swizzle->base = base;
    return swizzle;
}

} // namespace kiln::front::hlsl
