#include "HLSL/Expressions/Places.h"

#include "Ast/Walk.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Symbols.h"

#include <string>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotWritable, "cannot write to this expression: {}");
KILN_ERROR(VariableNotWritable, "cannot write to '{}': {}");

bool repeatsComponent(const Swizzle& swizzle) {
    unsigned seen = 0;
    for (uint8_t index = 0; index < swizzle.count; ++index)
        seen |= 1U << swizzle.components[index];
    return std::popcount(seen) != swizzle.count;
}

bool isThroughPointer(const Expr* value) {
    return value->is<MemberAccess>() && selectedFrom(value)->type->isReference();
}

/// Where a chain of selections starts.
const Expr* rootOf(const Expr* value) {
    while (selectedFrom(value) && !isThroughPointer(value))
        value = selectedFrom(value);
    return value;
}

bool isResourcePlace(const Expr* root) {
    const auto* unary = root->as<Unary>();
    return root->is<TexelAccess>() || (unary && (unary->op == Op::BufferBlock || unary->op == Op::BufferCounter));
}

std::string_view whyVariableIsReadOnly(const Variable& variable) {
    const Storage storage = variable.qualifiers.storage;
    if (storage == Storage::Const || storage == Storage::ReadOnly || annotationsOf(variable).has(Modifier::Const))
        return "it is const";
    if (storage == Storage::Uniform || variable.qualifiers.has({Qualifier::PushConstant, Qualifier::ShaderRecord}))
        return "a global that is not 'static' or 'groupshared' is a read-only uniform";
    return storage == Storage::Input || variable.qualifiers.has(Qualifier::ReadOnly) ? "it is read-only" : "";
}

std::string_view whyNotWritable(const Expr* value) {
    const Expr* root = rootOf(value);
    for (const Expr* part = value; part != root; part = selectedFrom(part))
        if (const auto* swizzle = part->as<Swizzle>(); swizzle && repeatsComponent(*swizzle))
            return "its swizzle repeats a component";
    if (const auto* reference = root->as<VariableRef>())
        return whyVariableIsReadOnly(*reference->variable);
    if (const std::string_view reason = whyResourceIsReadOnly(value); !reason.empty() && !isThroughPointer(root))
        return reason;
    if (root->is<Constant>())
        return "it is a constant";
    return isPlace(root) ? "" : "it is a temporary value";
}

/// As the source spells it: the members of a cbuffer are globals. Empty if it is no variable.
Name nameOfRoot(const Expr* value) {
    for (; selectedFrom(value) && !isThroughPointer(value); value = selectedFrom(value))
        if (selectedFrom(value)->is<VariableRef>() && selectedFrom(value)->type->isBlock())
            return value->to<MemberAccess>().member().name;
    return value->is<VariableRef>() ? value->to<VariableRef>().variable->name : Name();
}

/// A variable, or a part of one at constant positions.
bool isFixedPlace(const Expr* value) {
    for (; selectedFrom(value); value = selectedFrom(value))
        if (const auto* index = value->as<Index>(); index && !index->index->is<Constant>())
            return false;
    return value->is<VariableRef>();
}

} // namespace

bool isPlace(const Expr* value) {
    const Expr* root = rootOf(value);
    const auto* unary = root->as<Unary>();
    return root->is<VariableRef>() || isResourcePlace(root) || isThroughPointer(root) ||
           (unary && unary->op == Op::Dereference);
}

bool isWritable(const Expr* value) { return whyNotWritable(value).empty(); }

Expr* reportWriteToConstant(Context& context, Name name, SourceLoc loc) {
    return context.fail(VariableNotWritable, loc, name, "it is const");
}

bool requireWritable(Context& context, const Expr* value) {
    if (value->isError())
        return false;
    const std::string_view reason = whyNotWritable(value);
    if (FunctionInfo* method = methodOwning(context, value))
        noteWritesThis(*method);
    if (reason.empty())
        return true;
    if (const Name name = nameOfRoot(value))
        context.diagnostics.report(VariableNotWritable, value->loc, name, reason);
    else
        context.diagnostics.report(NotWritable, value->loc, reason);
    return false;
}

FunctionInfo* methodOwning(const Context& context, const Expr* place) {
    const Function* function = context.current.function;
    const bool isMethod = function && function->detail && infoOf(*function).hasThis;
    return isMethod && rootVariable(place) == function->parameters[0] ? &infoOf(*function) : nullptr;
}

void noteWritesThis(FunctionInfo& method) {
    if (method.writesThis)
        return;
    for (std::vector<FunctionInfo*> pending{&method}; !pending.empty();) {
        FunctionInfo* next = pending.back();
        pending.pop_back();
        if (!std::exchange(next->writesThis, true))
            pending.insert(pending.end(), next->callersOnThis.begin(), next->callersOnThis.end());
    }
}

Expr* placeOfCast(Context& context, Expr* value) {
    const auto* cast = value->as<Construct>();
    Expr* vector =
        cast && cast->arguments.size() == 1 && value->type->isScalarOrVector() ? cast->arguments[0] : nullptr;
    if (!vector || !vector->type->isVector() || !isPlace(vector))
        return value;
    constexpr std::array<uint8_t, 4> inOrder{0, 1, 2, 3};
    return context.ast.swizzle(vector, std::span(inOrder).first(value->type->count), value->loc);
}

Expr* updatedPlace(Expr* value) {
    if (const auto* comma = value->as<Comma>())
        return updatedPlace(comma->operands.back());
    Expr* place = nullptr;
    if (const auto* unary = value->as<Unary>();
        unary && (unary->op == Op::PreIncrement || unary->op == Op::PreDecrement))
        place = unary->operand;
    else if (const auto* assignment = value->as<Assign>())
        place = assignment->target;
    // It will be evaluated a second time.
    return place && !hasSideEffects(place) ? place : nullptr;
}

SharedValue::SharedValue(Context& context, Expr* value) : next_(value), later_(value) {
    if (value->is<Constant>() || value->isError() || isFixedPlace(value))
        return;
    value = resolveLiteral(context, value);
    later_ = context.ast.reference(context.ast.temporary("@shared", value->type, value->loc), value->loc);
    next_ = context.ast.assign(later_, value, value->loc);
}

Expr* SharedValue::use() { return std::exchange(next_, later_); }

} // namespace kiln::front::hlsl
