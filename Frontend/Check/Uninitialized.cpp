// Reports only what is certain: a read that no write to any part of the variable precedes, on any path.
#include "Ast/Intrinsic.h"
#include "Ast/Walk.h"
#include "Check/Analyses.h"

namespace kiln::front {
namespace {

KILN_ADVICE(UninitializedRead, "uninitialized", "'{}' is read before anything has been written to it");
KILN_NOTE(UninitializedDeclaration, "it is declared here, without an initializer");

bool mayWrite(const ir::Node& call, size_t argument) {
    if (const auto* intrinsic = call.as<ir::IntrinsicCall>())
        return intrinsic->intrinsic->writes(argument) ||
               intrinsic->intrinsic->flags.has(ir::IntrinsicFlag::SideEffects);
    const ir::Qualifiers& parameter = call.to<ir::Call>().function->parameters[argument]->qualifiers;
    return ir::isWrittenParameter(parameter.storage) || parameter.has(ir::Qualifier::ByReference);
}

bool isTracked(const ir::Variable& variable) {
    return variable.qualifiers.storage == ir::Storage::Temporary && !variable.has(ir::VariableFlag::Implicit) &&
           (variable.type->isBasic() || (!variable.type->containsOpaque() && variable.type->flatSize() != 0));
}

class ReadFinder {
public:
    /// The first read of each such variable.
    std::vector<const ir::VariableRef*> find(ir::Node* body) {
        pending_.push_back({body, Action::Evaluate});
        while (!pending_.empty()) {
            const auto [node, action] = pending_.back();
            pending_.pop_back();
            if (action == Action::Evaluate)
                evaluate(*node);
            else if (action == Action::Write)
                write(static_cast<ir::Expr*>(node));
            else if (--loopDepth_ == 0)
                settled_ = reads_.size();
        }
        std::erase(reads_, nullptr);
        return std::move(reads_);
    }

private:
    enum class Action : uint8_t { Evaluate, Write, LeaveLoop };
    struct Step {
        ir::Node* node;
        Action action;
    };

    void evaluate(ir::Node& node) {
        if (const auto* reference = node.as<ir::VariableRef>()) {
            if (isTracked(*reference->variable) && seen_.emplace(reference->variable, reads_.size()).second) {
                reads_.push_back(reference);
                settled_ = loopDepth_ == 0 ? reads_.size() : settled_;
            }
            return;
        }
        if (node.is<ir::Constant>() || (node.is<ir::Unary>() && node.to<ir::Unary>().op == ir::Op::ArrayLength))
            return;
        if (node.is<ir::Loop>()) {
            ++loopDepth_;
            pending_.push_back({&node, Action::LeaveLoop});
        }
        if (auto* assignment = node.as<ir::Assign>(); assignment && assignment->op == ir::Op::Assign) {
            pending_.push_back({assignment->target, Action::Write});
            pending_.push_back({assignment->value, Action::Evaluate});
            return;
        }
        children_.clear();
        ir::appendChildren(node, children_);
        const bool isCall = node.is<ir::Call>() || node.is<ir::IntrinsicCall>();
        for (size_t index = children_.size(); index-- > 0;)
            pending_.push_back({children_[index], isCall && mayWrite(node, index) ? Action::Write : Action::Evaluate});
    }

    void write(const ir::Expr* place) {
        const ir::Variable* variable = ir::rootVariable(place);
        if (!variable)
            return;
        // A write later in a loop precedes the reads of the next iteration.
        const size_t read = seen_.emplace(variable, SIZE_MAX).first->second;
        if (read != SIZE_MAX && read >= settled_)
            reads_[read] = nullptr;
    }

    std::vector<Step> pending_;
    std::vector<ir::Node*> children_;
    ir::HashMap<const ir::Variable*, size_t> seen_; ///< its place in reads_, if it was read first
    std::vector<const ir::VariableRef*> reads_;
    size_t settled_ = 0; ///< the reads before this one are outside the open loops
    unsigned loopDepth_ = 0;
};

} // namespace

void checkUninitializedReads(ir::Diagnostics& diagnostics, const ir::Function& function) {
    if (!function.body || !diagnostics.isEnabled(UninitializedRead))
        return;
    for (const ir::VariableRef* read : ReadFinder().find(function.body))
        diagnostics.report(UninitializedRead, read->loc, read->variable->name)
            .report(UninitializedDeclaration, read->variable->loc);
}

} // namespace kiln::front
