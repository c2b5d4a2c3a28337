#include "Lower/LongArrays.h"

#include "Lower/Conversions.h"
#include "Lower/Types.h"

namespace kiln::spirv {
namespace {

constexpr Word mostUnrolledElements = 32;
constexpr Word mostUnrolledScalars = 512;

} // namespace

bool isLongArray(const ir::Type& type) {
    if (!type.isArray())
        return false;
    const Word size = type.arraySize();
    const bool isLong =
        type.sizeExpression || size > mostUnrolledElements || (size > 1 && type.flatSize() > mostUnrolledScalars);
    // Legalization has to see which resource goes where.
    return isLong && !type.containsOpaque();
}

ElementLoop::ElementLoop(Context& context, Id arrayType) : context_(context) {
    Module& module = context.module;
    Builder& builder = context.builder;
    const Id length = module[arrayType][1];
    counter_ = temporary(context, module.typeOf(length));
    builder.store(counter_, module.constant(module.typeOf(length), 0));
    header_ = builder.createBlock();
    Block* body = builder.createBlock();
    step_ = builder.createBlock();
    merge_ = builder.createBlock();
    builder.branch(header_);
    builder.enter(header_);
    index_ = builder.load(counter_);
    builder.loopMerge(merge_, step_);
    builder.branchIf(builder.emit(spv::Op::ULessThan, module.boolType(), {index_, length}), body, merge_);
    builder.enter(body);
}

void ElementLoop::finish() {
    Builder& builder = context_.builder;
    const Id type = context_.module.typeOf(index_);
    builder.branch(step_);
    builder.enter(step_);
    builder.store(counter_, builder.emit(spv::Op::IAdd, type, {index_, context_.module.constant(type, 1)}));
    builder.branch(header_);
    builder.enter(merge_);
}

Place spill(Context& context, Id value, const ir::Type* type) {
    // Two arrays of a specialized length may be of different types, though neither has a layout.
    const Id current = context.module.typeOf(value);
    if (const Id plain = lowerType(context, type); canCopyLogically(context, current, plain))
        value = changeLayout(context, value, type, plain);
    const Id variable = temporary(context, context.module.typeOf(value));
    context.builder.store(variable, value);
    return Place::ofPointer(variable, type);
}

void copyMemory(Context& context, Place& target, Place& source) {
    const ir::Type* type = target.type;
    const Id wanted = storedType(context, target);
    if (!holdsLongArray(type))
        return store(context, target, load(context, source));
    if (canCopyLogically(context, storedType(context, source), wanted))
        return store(context, target, loadAsStored(context, source));

    const auto copyPart = [&](const ir::Type* partType, Id index) {
        Place to = partOf(context, target, partType, index);
        Place from = partOf(context, source, partType, index);
        copyMemory(context, to, from);
    };
    // An address that is first made in a loop could not be used after it.
    address(context, target);
    address(context, source);
    if (isLongArray(*type)) {
        ElementLoop loop(context, wanted);
        copyPart(type->element, loop.index());
        loop.finish();
    } else {
        forEachPart(context, type, [&](const ir::Type* partType, Word index) {
            copyPart(partType, context.module.intConstant(std::int32_t(index)));
        });
    }
}

} // namespace kiln::spirv
