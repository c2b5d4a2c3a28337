#include "HLSL/Objects/Operation.h"

#include "Check/Lookup.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Interface/Api.h"

#include <array>
#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(ApiArgumentCount, "'{}' takes {} arguments here, not {}");
KILN_ERROR(ApiArgumentType, "argument {} of '{}' must be {}, not '{}'");
KILN_ERROR(ApiTemplateType, "'{}' takes a type as its template argument");
KILN_ERROR(ObjectLacksMember, "'{}' has no member named '{}'");
KILN_ERROR(NoSpirvEquivalent, "{} has no equivalent in SPIR-V for Vulkan");

} // namespace

bool ApiCall::takes(size_t least, size_t most) const {
    if (arguments.size() >= least && arguments.size() <= most)
        return true;
    const std::string range = std::to_string(least) + (least == most ? "" : " to " + std::to_string(most));
    context.diagnostics.report(ApiArgumentCount, loc, name, range, arguments.size());
    return false;
}

Expr* ApiCall::in(size_t index, const Type* type) const { return convertImplicitly(context, arguments[index], type); }

Expr* ApiCall::in(size_t index, ScalarKind kind, uint32_t size) const {
    return in(index, context.types.scalarOrVector(kind, size));
}

Expr* ApiCall::inObject(size_t index, TypeKind kind, std::string_view expected) const {
    const Type* plain = context.types.simple(kind);
    if (objectConverts(arguments[index]->type, plain, false))
        return convertObject(context, arguments[index], plain);
    return arguments[index]->type->kind == kind ? arguments[index] : wrongArgument(index, expected);
}

Expr* ApiCall::out(size_t index) const {
    return requireWritable(context, arguments[index]) ? arguments[index] : invalid();
}

Expr* ApiCall::status(size_t index) const {
    return arguments[index]->type->isScalar() ? out(index) : wrongArgument(index, "a scalar for the status");
}

const Type* ApiCall::templateType(const Type* fallback) const {
    const Type* type = templateArguments.empty() ? fallback : templateArguments.front().type;
    if (type)
        return type;
    context.diagnostics.report(ApiTemplateType, loc, name);
    return context.types.error();
}

void ApiCall::restrictTo(Stages stages) const {
    context.api->stageUses.push_back({context.current.function, name, loc, stages});
}

Expr* ApiCall::noSuchMethod(std::initializer_list<std::string_view> methods,
                            std::span<const std::string_view> more) const {
    context.diagnostics.report(ObjectLacksMember, loc, object->type, name);
    SpellingGuess guess(name);
    for (const std::span<const std::string_view> list : {std::span(methods), more})
        for (const std::string_view method : list)
            guess.consider(method);
    guess.note(context.diagnostics, loc);
    return invalid();
}

Expr* ApiCall::wrongArgument(size_t index, std::string_view expected) const {
    return context.fail(ApiArgumentType, arguments[index]->loc, index + 1, name, expected, arguments[index]->type);
}

Expr* ApiCall::unsupported(std::string_view what) const { return context.fail(NoSpirvEquivalent, loc, what); }

Operation::Operation(Context& context, std::string_view name, SourceLoc loc, RecipeItem firstStep)
    : context_(context), loc_(loc), intrinsic_(context.arena.make<Intrinsic>()) {
    intrinsic_->name = intrinsic_->dumpName = name;
    add(firstStep);
}

Operation& Operation::add(RecipeItem item) {
    recipe_.push(context_.arena, item);
    return *this;
}

uint32_t Operation::append(Expr* argument) {
    arguments_.push(context_.arena, argument);
    return static_cast<uint32_t>(arguments_.size() - 1);
}

Operation& Operation::value(Expr* argument, Role role) { return add(recipe::argument(append(argument)).as(role)); }

Operation& Operation::pointer(Expr* argument) { return add(recipe::pointer(append(argument))); }

Operation& Operation::target(Expr* argument, Role role) {
    const uint32_t index = append(argument);
    intrinsic_->writtenArguments |= 1U << index;
    return add(recipe::target(index).as(role));
}

Expr* Operation::result(const Type* type) {
    intrinsic_->recipe = recipe_.span();
    return context_.ast.intrinsicCall(intrinsic_, type, arguments_.span(), loc_);
}

Expr* Operation::effect(const Type* type) {
    intrinsic_->flags.add(IntrinsicFlag::SideEffects);
    return result(type ? type : context_.types.voidType());
}

Expr* Steps::hold(Expr* value) {
    if (value->isError())
        return value;
    SharedValue shared(context_, value);
    Expr* first = shared.use();
    Expr* later = shared.use();
    if (first != later)
        add(first);
    return later;
}

Expr* Steps::finish(Expr* value) {
    if (steps_.empty())
        return value;
    add(value);
    Expr* all = finish();
    if (!all->isError())
        all->type = value->type;
    return all;
}

Expr* Steps::finish() {
    if (steps_.empty())
        add(context_.ast.boolConstant(false, loc_));
    if (std::any_of(steps_.begin(), steps_.end(), [](const Expr* step) { return step->isError(); }))
        return context_.ast.invalid(loc_);
    Expr* all = context_.ast.comma(steps_.span(), loc_);
    all->type = context_.types.voidType();
    return all;
}

Expr* componentsOf(Context& context, Expr* vector, uint32_t first, uint32_t count) {
    static constexpr std::array<uint8_t, 4> inOrder{0, 1, 2, 3};
    if (vector->isError() || count == vector->type->count)
        return vector;
    return context.ast.swizzle(vector, std::span(inOrder).subspan(first, count), vector->loc);
}

Expr* arithmetic(Context& context, Op op, Expr* left, Expr* right) {
    return context.ast.binary(op, left, right, left->type, left->loc);
}

Expr* arithmetic(Context& context, Op op, Expr* left, uint32_t right) {
    if (left->isError() || (right == 0 && (op == Op::Add || isShift(op))))
        return left;
    return arithmetic(context, op, left, context.ast.constant(left->type->scalar, Scalar::ofUint(right), left->loc));
}

Expr* transposed(Context& context, Expr* matrix) {
    if (matrix->isError())
        return matrix;
    const Type* type = matrix->type;
    return Operation(context, "transpose", matrix->loc, recipe::step(spv::Op::Transpose))
        .value(matrix)
        .result(context.types.matrix(type->scalar, type->element->count, type->count));
}

Expr* controlBarrier(Context& context, spv::Scope memory, spv::MemorySemantics semantics, SourceLoc loc) {
    return Operation(context, "Barrier", loc, recipe::step(spv::Op::ControlBarrier))
        .add(recipe::uintConstant(static_cast<uint32_t>(spv::Scope::Workgroup)))
        .add(recipe::uintConstant(static_cast<uint32_t>(memory)))
        .add(recipe::uintConstant(static_cast<uint32_t>(semantics)))
        .effect();
}

} // namespace kiln::front::hlsl
