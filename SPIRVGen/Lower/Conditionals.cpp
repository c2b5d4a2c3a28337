#include "Lower/Conditionals.h"

#include "Ast/Intrinsic.h"
#include "Lower/Expressions.h"
#include "Lower/Operators.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

/// A constant, or a variable that is cheap to read.
bool isCheapLeaf(const ir::Expr* expr) {
    if (!expr->is<ir::VariableRef>())
        return expr->is<ir::Constant>();
    using enum ir::Storage;
    const ir::Storage storage = expr->storage;
    return storage == Uniform || (storage <= ParameterInOut && storage != ParameterOut);
}

/// Whether evaluating it regardless costs less than branching around it.
bool isCheap(const ir::Expr* expr) {
    switch (expr->kind) {
    case ir::NodeKind::Binary: {
        const auto& binary = expr->to<ir::Binary>();
        return (ir::isComparison(binary.op) || binary.op == ir::Op::LogicalXor) && isCheapLeaf(binary.left) &&
               isCheapLeaf(binary.right);
    }
    case ir::NodeKind::Unary:
        return expr->to<ir::Unary>().op == ir::Op::LogicalNot && isCheapLeaf(expr->to<ir::Unary>().operand);
    case ir::NodeKind::Convert: return isCheapLeaf(expr->to<ir::Convert>().operand);
    case ir::NodeKind::Index:
        return expr->to<ir::Index>().index->is<ir::Constant>() && isCheapLeaf(expr->to<ir::Index>().base);
    case ir::NodeKind::MemberAccess:
    case ir::NodeKind::Swizzle:
        return !ir::selectedFrom(expr)->type->isReference() && isCheapLeaf(ir::selectedFrom(expr));
    case ir::NodeKind::IntrinsicCall: {
        const auto& call = expr->to<ir::IntrinsicCall>();
        return (call.intrinsic->name == "any" || call.intrinsic->name == "all") && isCheapLeaf(call.arguments[0]);
    }
    default: return isCheapLeaf(expr);
    }
}

bool hasSelectInstruction(const Context& context, const ir::Type* type) {
    if (type->isScalarOrVector() || type->kind == ir::TypeKind::Enum)
        return true;
    return context.targets(1, 4) && !type->isVoid() && !type->containsOpaque() &&
           type->kind != ir::TypeKind::Parameterized;
}

bool isLeafOrConstant(const ir::Expr* expr) { return expr->is<ir::VariableRef>() || ir::isConstantExpression(expr); }

/// Runs one of two pieces of code, each of which gives a value, and leaves that in a variable.
template <class Evaluate>
Place branchOn(Context& context, const ir::Conditional& conditional, Id condition, const Evaluate& evaluate) {
    Builder& builder = context.builder;
    const ir::Type* type = conditional.type;
    const Id variable =
        type->isVoid() ? 0 : temporary(context, lowerType(context, type), {}, precisionOnly(resultMarks(conditional)));
    Block* header = builder.block;
    const std::uint32_t position = builder.position;
    Block* whenTrue = builder.createBlock();
    Block* merge = builder.createBlock();
    const auto arm = [&](Block* block, bool isTrue) {
        builder.enter(block);
        const Id value = evaluate(isTrue);
        if (variable) {
            Place result = Place::ofPointer(variable, type);
            store(context, result, value);
        }
        builder.branch(merge);
        return block;
    };
    arm(whenTrue, true);
    const Block* whenFalse = arm(builder.createBlock(), false);

    builder.enter(header);
    builder.position = position;
    builder.selectionMerge(merge);
    builder.branchIf(condition, whenTrue, whenFalse);
    builder.enter(merge);
    return variable ? Place::ofPointer(variable, type) : Place::ofValue(0, type);
}

} // namespace

Place lowerConditional(Context& context, const ir::Conditional& conditional) {
    const ir::Type* type = conditional.type;
    const TypedValue condition{lowerValue(context, conditional.condition), conditional.condition->type};
    const bool isEager = conditional.has(ir::ExprFlag::Eager) || context.inSpecConstant;
    const bool canSelect = hasSelectInstruction(context, type) || (isEager && type->isMatrix());
    if (!isEager && !(canSelect && isLeafOrConstant(conditional.whenTrue) && isLeafOrConstant(conditional.whenFalse)))
        return branchOn(context, conditional, condition.id, [&](bool isTrue) {
            return lowerValue(context, isTrue ? conditional.whenTrue : conditional.whenFalse);
        });

    lowerType(context, type);
    const Id whenTrue = lowerValue(context, conditional.whenTrue);
    const Id whenFalse = lowerValue(context, conditional.whenFalse);
    context.locate(conditional.loc);
    if (canSelect || context.inSpecConstant)
        return Place::ofValue(select(context, type, condition, whenTrue, whenFalse, {}), type);
    return branchOn(context, conditional, condition.id, [&](bool isTrue) { return isTrue ? whenTrue : whenFalse; });
}

bool shortCircuits(const Context& context, const ir::Binary& binary) {
    if (binary.op != ir::Op::LogicalAnd && binary.op != ir::Op::LogicalOr)
        return false;
    return !binary.has(ir::ExprFlag::Eager) && !binary.has(ir::ExprFlag::SpecConstant) && !context.inSpecConstant &&
           binary.type->componentCount() == 1 && !isCheap(binary.right);
}

Id lowerShortCircuit(Context& context, const ir::Binary& binary, Id left) {
    Builder& builder = context.builder;
    const Id boolType = context.module.boolType();
    const Id leftBlock = builder.block->id;
    const Id needsRight = binary.op == ir::Op::LogicalOr ? context.emit(spv::Op::LogicalNot, boolType, {left}) : left;
    Block* evaluateRight = builder.createBlock();
    Block* merge = builder.createBlock();
    builder.selectionMerge(merge);
    builder.branchIf(needsRight, evaluateRight, merge);

    builder.enter(evaluateRight);
    const Id right = lowerValue(context, binary.right);
    const Id rightBlock = builder.block->id;
    builder.branch(merge);
    builder.enter(merge);
    return builder.emit(spv::Op::Phi, boolType, {left, leftBlock, right, rightBlock});
}

} // namespace kiln::spirv
