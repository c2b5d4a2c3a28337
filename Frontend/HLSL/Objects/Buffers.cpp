// Structured buffers and their counters.
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "Types/Layout.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

const Type* counterBlock(Context& context) {
    const Type*& block = context.api->counterBlock;
    if (!block) {
        block = newBlock(context, "ACSBuffer.counter", {});
        Member counter{.name = context.names.intern("counter"), .type = context.types.intType()};
        qualifyBlockMember(context, counter, BufferKind::RWStructured);
        block->structure->members.push(context.arena, counter);
    }
    return block;
}

/// The index of the element that is added or removed: the count before an increment, or after a decrement.
Expr* moveCounter(const ApiCall& call, Expr* buffer, bool increments) {
    Context& context = call.context;
    Expr* block = context.ast.unary(Op::BufferCounter, buffer, counterBlock(context), call.loc);
    Expr* before = Operation(call, recipe::atomic(increments ? spv::Op::AtomicIAdd : spv::Op::AtomicISub))
                       .pointer(context.ast.member(block, 0, call.loc))
                       .add(recipe::intConstant(1))
                       .effect(context.types.intType());
    return context.ast.convert(increments ? before : arithmetic(context, Op::Subtract, before, 1), ScalarKind::Uint);
}

Expr* appendOrConsume(const ApiCall& call, bool appends) {
    Context& context = call.context;
    if (!call.takes(appends ? 1 : 0))
        return call.invalid();
    Steps steps(context, call.loc);
    Expr* buffer = steps.hold(call.object);
    Expr* value = appends ? steps.hold(call.in(0, buffer->type->element)) : nullptr;
    Expr* element = context.ast.index(bufferElements(context, buffer), moveCounter(call, buffer, appends), call.loc);
    if (!appends)
        return steps.finish(steps.hold(element));
    steps.add(context.ast.assign(element, value, call.loc));
    return steps.finish();
}

Expr* getElementCount(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(2))
        return call.invalid();
    const Member& data = call.object->type->members().front();
    const Layout& layout = data.qualifiers.layout;
    Expr* stride = context.ast.uintConstant(extentOf(data.type, {layout.packing, layout.majorness}).stride, call.loc);
    Steps steps(context, call.loc);
    steps.add(applyAssignment(context, Op::Assign, call.arguments[0], bufferLength(context, call.object), call.loc));
    steps.add(applyAssignment(context, Op::Assign, call.arguments[1], stride, call.loc));
    return steps.finish();
}

} // namespace

Expr* bufferBlock(Context& context, Expr* buffer) {
    if (buffer->isError())
        return buffer;
    Expr* block = context.ast.unary(Op::BufferBlock, buffer, blockOf(context, buffer->type), buffer->loc);
    block->qualifiers = buffer->qualifiers;
    block->storage = buffer->type->bufferKind() == BufferKind::Constant ? Storage::Uniform : Storage::Buffer;
    return block;
}

Expr* bufferElements(Context& context, Expr* buffer) {
    return context.ast.member(bufferBlock(context, buffer), 0, buffer->loc);
}

Expr* bufferLength(Context& context, Expr* buffer) {
    return context.ast.unary(Op::ArrayLength, bufferElements(context, buffer), context.types.uintType(), buffer->loc);
}

Expr* callStructuredMethod(const ApiCall& call) {
    Context& context = call.context;
    const BufferKind kind = call.object->type->bufferKind();
    if (call.name == "GetDimensions")
        return getElementCount(call);
    if (kind == BufferKind::Append || kind == BufferKind::Consume) {
        const bool appends = kind == BufferKind::Append;
        return call.name == (appends ? "Append" : "Consume")
                   ? appendOrConsume(call, appends)
                   : call.noSuchMethod({appends ? "Append" : "Consume", "GetDimensions"});
    }
    if (call.name == "Load") {
        if (call.arguments.size() == 2)
            return call.unsupported("the residency status of a buffer");
        if (!call.takes(1))
            return call.invalid();
        return context.ast.index(bufferElements(context, call.object), call.in(0, ScalarKind::Uint), call.loc);
    }
    if (hasCounter(kind) && (call.name == "IncrementCounter" || call.name == "DecrementCounter"))
        return call.takes(0) ? moveCounter(call, call.object, call.name == "IncrementCounter") : call.invalid();
    return hasCounter(kind) ? call.noSuchMethod({"Load", "GetDimensions", "IncrementCounter", "DecrementCounter"})
                            : call.noSuchMethod({"Load", "GetDimensions"});
}

} // namespace kiln::front::hlsl
