#include "Fold/Defaults.h"

#include "Ast/AstBuilder.h"

namespace kiln::ir {
namespace {

/// Builds the expression again from the defaults, which makes AstBuilder fold it.
class DefaultFolder {
public:
    explicit DefaultFolder(Compilation& compilation) : compilation_(compilation), ast_(compilation) {}

    Expr* fold(Expr* expr) {
        if (!expr->has(ExprFlag::SpecConstant))
            return expr;
        const NestingGuard guard(compilation_, expr->loc);
        if (const auto known = folded_.find(expr); known != folded_.end())
            return known->second;
        Expr* result = rebuild(*expr);
        folded_.emplace(expr, result);
        return result;
    }

private:
    Expr* rebuild(Expr& expr) {
        switch (expr.kind) {
        case NodeKind::VariableRef: {
            Expr* value = expr.to<VariableRef>().variable->value;
            return value ? fold(value) : &expr;
        }
        case NodeKind::Unary:
            return ast_.unary(expr.to<Unary>().op, fold(expr.to<Unary>().operand), expr.type, expr.loc);
        case NodeKind::Binary: {
            const auto& binary = expr.to<Binary>();
            return ast_.binary(binary.op, fold(binary.left), fold(binary.right), expr.type, expr.loc);
        }
        case NodeKind::Convert: return ast_.convert(fold(expr.to<Convert>().operand), expr.type);
        case NodeKind::Index: return ast_.index(fold(expr.to<Index>().base), fold(expr.to<Index>().index), expr.loc);
        case NodeKind::MemberAccess:
            return ast_.member(fold(expr.to<MemberAccess>().base), expr.to<MemberAccess>().index, expr.loc);
        case NodeKind::Swizzle: {
            const auto& swizzle = expr.to<Swizzle>();
            return ast_.swizzle(fold(swizzle.base), std::span(swizzle.components).first(swizzle.count), expr.loc);
        }
        case NodeKind::Conditional: {
            const auto& choice = expr.to<Conditional>();
            return ast_.conditional(fold(choice.condition), fold(choice.whenTrue), fold(choice.whenFalse), expr.loc);
        }
        case NodeKind::Construct: {
            const auto arguments = compilation_.arena.copy(expr.to<Construct>().arguments);
            for (Expr*& argument : arguments)
                argument = fold(argument);
            return ast_.construct(expr.type, arguments, expr.loc);
        }
        default: return &expr;
        }
    }

    Compilation& compilation_;
    AstBuilder ast_;
    HashMap<const Expr*, Expr*> folded_; ///< constants are defined by each other, so subtrees are shared
};

} // namespace

const Constant* foldWithDefaults(Compilation& compilation, Expr* expr) {
    return DefaultFolder(compilation).fold(expr)->as<Constant>();
}

} // namespace kiln::ir
