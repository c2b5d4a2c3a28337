#include "Lower/Expressions.h"

#include "Ast/Walk.h"
#include "Lower/Calls.h"
#include "Lower/Composites.h"
#include "Lower/Conditionals.h"
#include "Lower/Constants.h"
#include "Lower/Conversions.h"
#include "Lower/Functions.h"
#include "Lower/Intrinsics/Intrinsics.h"
#include "Lower/LongArrays.h"
#include "Lower/Operators.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

using ir::NodeKind;

bool isPlaceLike(const ir::Expr* expr) {
    switch (expr->kind) {
    case NodeKind::VariableRef:
    case NodeKind::Index:
    case NodeKind::MemberAccess:
    case NodeKind::Swizzle:
    case NodeKind::TexelAccess:
    case NodeKind::Conditional:
    case NodeKind::Comma: return true;
    case NodeKind::Unary: return namesPlace(expr->to<ir::Unary>().op);
    default: return false;
    }
}

Id loadExpression(Context& context, const ir::Expr* expr) {
    Place place = lowerPlace(context, expr);
    return expr->type->isVoid() ? 0 : load(context, place);
}

/// The operand that is evaluated first, of the nodes that chain without limit.
const ir::Expr* chainedOperand(const ir::Expr* expr) {
    if (const auto* binary = expr->as<ir::Binary>())
        return binary->left;
    const auto* conversion = expr->as<ir::Convert>();
    return conversion ? conversion->operand : nullptr;
}

Id lowerConversion(Context& context, const ir::Convert& conversion, Id operand) {
    const Marks marks = operationMarks(conversion);
    const Id result = convert(context, operand, conversion.operand->type, conversion.type, marks);
    // Narrowing to a minimum-precision integer takes no instruction. A bitwise operator can do it: no bit affects
    // another.
    const auto* binary = conversion.operand->as<ir::Binary>();
    return result == operand && binary && ir::isBitwise(binary->op) ? context.mark(result, precisionOnly(marks))
                                                                    : result;
}

Id continueChain(Context& context, const ir::Expr* expr, Id first) {
    if (const auto* conversion = expr->as<ir::Convert>())
        return lowerConversion(context, *conversion, first);
    const auto& binary = expr->to<ir::Binary>();
    if (shortCircuits(context, binary))
        return lowerShortCircuit(context, binary, first);
    const Id right = lowerValue(context, binary.right);
    context.locate(binary.loc);
    return applyBinary(context, binary.op, binary.type, {first, binary.left->type}, {right, binary.right->type},
                       operationMarks(binary));
}

/// Lowers `a + b + c + ...` without recursing along the chain.
Id lowerChain(Context& context, const ir::Expr* expr) {
    std::vector<const ir::Expr*>& chain = context.operatorChain;
    const std::size_t outer = chain.size();
    for (; const ir::Expr* operand = chainedOperand(expr); expr = operand) {
        chain.push_back(expr);
        if (const auto* binary = expr->as<ir::Binary>(); binary && shortCircuits(context, *binary))
            context.module.boolType(); // Its id comes before those of the operands.
    }

    Id value = 0;
    for (; chain.size() > outer; chain.pop_back()) {
        const ir::Expr* link = chain.back();
        const SpecConstantScope scope(context, link->has(ir::ExprFlag::SpecConstant));
        value = continueChain(context, link, value ? value : lowerValue(context, expr));
    }
    return value;
}

/// Whether naming the place evaluates nothing.
bool isFixedPlace(const ir::Expr* expr) {
    for (; ir::selectedFrom(expr); expr = ir::selectedFrom(expr))
        if (expr->is<ir::Index>() && !expr->to<ir::Index>().index->is<ir::Constant>())
            return false;
    const auto* unary = expr->as<ir::Unary>();
    return unary && unary->op == ir::Op::BufferBlock ? isFixedPlace(unary->operand) : expr->is<ir::VariableRef>();
}

/// Returns what the place then holds, which for a bit-field may be less.
Id storeAndGive(Context& context, Place& place, Id value) {
    store(context, place, value);
    return place.bitField ? load(context, place) : value;
}

/// An assignment whose value is not used needs no copy of a long array in between.
void copyLongValue(Context& context, const ir::Assign& assign) {
    Place target = lowerPlace(context, assign.target);
    Place source = lowerPlace(context, assign.value);
    context.locate(assign.loc);
    if (target.root == Place::Root::Pointer && source.root == Place::Root::Pointer)
        copyMemory(context, target, source);
    else
        store(context, target, load(context, source));
}

Id lowerAssign(Context& context, const ir::Assign& assign) {
    const bool isValueFirst = context.conventions.assignsValueFirst && !isFixedPlace(assign.target);
    Id value = isValueFirst ? lowerValue(context, assign.value) : 0;
    Place target = lowerPlace(context, assign.target);
    value = isValueFirst ? value : lowerValue(context, assign.value);
    context.locate(assign.loc);
    if (assign.op != ir::Op::Assign) {
        const ir::Type* type = assign.target->type;
        const ir::Type* operationType = assign.operationType ? assign.operationType : type;
        const Marks marks = operationMarks(assign);
        Place source = target;
        Id current = load(context, source);
        if (assign.operationType)
            current = convert(context, current, type, operationType);
        value = applyBinary(context, assign.op, operationType, {current, operationType}, {value, assign.value->type},
                            marks);
        if (assign.operationType)
            value = convert(context, value, operationType, type, marks);
    }
    return storeAndGive(context, target, value);
}

Id lowerIncrement(Context& context, const ir::Unary& unary) {
    const ir::Type* type = unary.operand->type;
    Place place = lowerPlace(context, unary.operand);
    const Id before = load(context, place);
    const bool adds = unary.op == ir::Op::PreIncrement || unary.op == ir::Op::PostIncrement;
    const ir::ScalarKind kind = ir::isUnsigned(type->scalar)
                                    ? ir::scalarKindOf(ir::ScalarClass::Signed, ir::bitsOf(type->scalar))
                                    : type->scalar;
    const TypedValue one{numberConstant(context, kind, 1), context.compilation.types.scalar(kind)};
    const Id after =
        applyBinary(context, adds ? ir::Op::Add : ir::Op::Subtract, type, {before, type}, one, operationMarks(unary));
    const Id stored = storeAndGive(context, place, after);
    return unary.op == ir::Op::PreIncrement || unary.op == ir::Op::PreDecrement ? stored : before;
}

Id lowerLength(Context& context, const ir::Unary& unary) {
    Module& module = context.module;
    const ir::Type* type = unary.operand->type;
    Id length = 0;
    if (type->isCooperativeMatrix()) {
        const Id matrix = lowerType(context, type);
        const bool isKhr = type->is(ir::ParameterizedKind::CooperativeMatrix);
        length = context.emit(isKhr ? spv::Op::CooperativeMatrixLengthKHR : spv::Op::CooperativeMatrixLengthNV,
                              module.intType(32, false), {matrix});
    } else if (type->kind == ir::TypeKind::Parameterized) {
        length = module[lowerType(context, type)][1];
    } else {
        const auto& access = unary.operand->to<ir::MemberAccess>();
        Place block = lowerPlace(context, access.base);
        const Id pointer = address(context, block);
        const Word member = module.elementCount(module.pointee(module.typeOf(pointer))) - 1;
        length = context.emit(spv::Op::ArrayLength, module.intType(ir::bitsOf(unary.type->scalar), false),
                              {pointer, member});
    }
    if (module.typeOf(length) == lowerType(context, unary.type))
        return length;
    ir::TypeTable& types = context.compilation.types;
    const auto otherClass = ir::isSigned(unary.type->scalar) ? ir::ScalarClass::Unsigned : ir::ScalarClass::Signed;
    return convert(context, length, types.scalar(ir::scalarKindOf(otherClass, ir::bitsOf(unary.type->scalar))),
                   unary.type);
}

Id lowerUnary(Context& context, const ir::Unary& unary) {
    if (ir::isIncrement(unary.op))
        return lowerIncrement(context, unary);
    if (unary.op == ir::Op::ArrayLength)
        return lowerLength(context, unary);
    const Id operand = lowerValue(context, unary.operand);
    return applyUnary(context, unary.op, unary.type, {operand, unary.operand->type}, operationMarks(unary));
}

} // namespace

Id lowerValue(Context& context, const ir::Expr* expr) {
    if (const auto* constant = expr->as<ir::Constant>())
        return lowerConstant(context, *constant);
    if (isPlaceLike(expr))
        return loadExpression(context, expr);

    const SpecConstantScope scope(context, expr->has(ir::ExprFlag::SpecConstant));
    context.locate(expr->loc);
    switch (expr->kind) {
    case NodeKind::Binary:
    case NodeKind::Convert: return lowerChain(context, expr);
    case NodeKind::Unary: return lowerUnary(context, expr->to<ir::Unary>());
    case NodeKind::Assign: return lowerAssign(context, expr->to<ir::Assign>());
    case NodeKind::Construct: return lowerConstruct(context, expr->to<ir::Construct>());
    case NodeKind::Call: return lowerCall(context, expr->to<ir::Call>());
    case NodeKind::IntrinsicCall: return lowerIntrinsicCall(context, expr->to<ir::IntrinsicCall>());
    case NodeKind::StringLiteral: return context.module.string(expr->to<ir::StringLiteral>().text);
    default: return declareFunction(context, expr->to<ir::FunctionRef>().function)->id;
    }
}

bool repeatsPreviousArgument(std::span<ir::Expr* const> arguments, std::size_t index) {
    const auto* current = arguments[index]->as<ir::VariableRef>();
    const auto* previous = index != 0 ? arguments[index - 1]->as<ir::VariableRef>() : nullptr;
    return current && previous && current->variable == previous->variable;
}

void lowerEffects(Context& context, const ir::Expr* expr) {
    const auto* assign = expr->as<ir::Assign>();
    if (isPlaceLike(expr))
        lowerPlace(context, expr);
    else if (assign && holdsLongArray(assign->type) && isPlaceLike(assign->value) &&
             !ir::hasSideEffects(assign->target) && !ir::hasSideEffects(assign->value))
        copyLongValue(context, *assign);
    else
        lowerValue(context, expr);
}

} // namespace kiln::spirv
