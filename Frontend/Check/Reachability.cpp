#include "Ast/Walk.h"
#include "Check/Statements.h"

namespace kiln::front {
namespace {

/// Whether `body` has a jump of that kind which belongs to the statement around it.
bool hasOwnJump(ir::Node* body, ir::JumpKind kind) {
    bool found = false;
    ir::walk(body, [&](const ir::Node& node) {
        found = found || (node.is<ir::Jump>() && node.to<ir::Jump>().jump == kind);
        return !found && !node.isExpression() && !node.is<ir::Loop>() &&
               !(node.is<ir::Switch>() && kind == ir::JumpKind::Break);
    });
    return found;
}

bool loopCanComplete(const ir::Loop& loop) {
    const bool isEndless = !loop.condition || ir::constantInteger(loop.condition) == 1;
    const bool reachesTest = loop.testsFirst || canComplete(loop.body) || hasOwnJump(loop.body, ir::JumpKind::Continue);
    return (reachesTest && !isEndless) || hasOwnJump(loop.body, ir::JumpKind::Break);
}

bool switchCanComplete(const ir::Switch& selection) {
    const auto parts = selection.body->statements;
    const auto isDefault = [](const ir::Node* part) {
        return part->is<ir::CaseLabel>() && !part->to<ir::CaseLabel>().value;
    };
    const auto breaks = [](ir::Node* part) {
        const auto* run = part->as<ir::Sequence>();
        for (ir::Node* statement : run ? run->statements : std::span<ir::Node*>()) {
            if (hasOwnJump(statement, ir::JumpKind::Break))
                return true;
            if (statement->is<ir::Jump>()) // the habitual `break` after a `return` is never reached
                break;
        }
        return false;
    };
    return std::none_of(parts.begin(), parts.end(), isDefault) || std::any_of(parts.begin(), parts.end(), breaks) ||
           canComplete(parts.back());
}

} // namespace

bool canComplete(const ir::Node* statement) {
    while (const auto* choice = statement ? statement->as<ir::If>() : nullptr) {
        const auto known = ir::constantInteger(choice->condition);
        if (known != 0 && canComplete(choice->whenTrue))
            return true;
        if (known == 1)
            return false;
        statement = choice->whenFalse;
    }
    if (!statement)
        return true;
    switch (statement->kind) {
    case ir::NodeKind::Sequence: {
        const auto statements = statement->to<ir::Sequence>().statements;
        return std::all_of(statements.rbegin(), statements.rend(), canComplete);
    }
    case ir::NodeKind::Loop: return loopCanComplete(statement->to<ir::Loop>());
    case ir::NodeKind::Switch: return switchCanComplete(statement->to<ir::Switch>());
    case ir::NodeKind::Jump: return statement->to<ir::Jump>().jump == ir::JumpKind::Demote;
    case ir::NodeKind::Invalid: return false; // it may have been a jump
    default: return true;
    }
}

} // namespace kiln::front
