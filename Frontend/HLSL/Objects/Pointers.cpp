// Physical addresses: vk::BufferPointer, vk::RawBufferLoad and vk::RawBufferStore.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Objects/Methods.h"

#include <bit>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(InvalidPointerAlignment, "the alignment of '{}' must be a power of two, not {}");
KILN_ERROR(InvalidPointerCast, "'{}' cannot convert '{}' to '{}': {}");

constexpr uint32_t defaultRawAlignment = 4;

Expr* dereference(Context& context, Expr* pointer, SourceLoc loc) {
    if (pointer->isError())
        return pointer;
    const Type* pointee = requireComplete(context, pointer->type->element, loc);
    Expr* place = context.ast.unary(Op::Dereference, pointer, pointee, loc);
    place->storage = Storage::Buffer;
    return place;
}

/// The error type after a mistake.
const Type* pointerTo(const ApiCall& call, const Type* pointee, Expr* alignment, uint32_t fallback) {
    Context& context = call.context;
    const auto value = alignment ? requireConstantInteger(context, alignment, "an alignment") : fallback;
    if (!value)
        return context.types.error();
    if (alignment && (*value > INT32_MAX || !std::has_single_bit(static_cast<uint64_t>(*value)))) {
        context.diagnostics.report(InvalidPointerAlignment, alignment->loc, call.name, *value);
        return context.types.error();
    }
    return context.types.reference(pointee, static_cast<uint32_t>(*value));
}

/// What the first argument is the address of. An alignment may follow the `required` arguments.
Expr* rawPlace(const ApiCall& call, const Type* type, size_t required) {
    Expr* alignment = call.arguments.size() > required ? call.arguments[required] : nullptr;
    const Type* pointer = pointerTo(call, type, alignment, defaultRawAlignment);
    return dereference(call.context, call.context.ast.convert(call.in(0, ScalarKind::Uint64), pointer), call.loc);
}

bool derivesFrom(const Type* type, const Type* base) {
    while (type != base && type->isStruct() && type->structure->hasBase)
        type = type->members().front().type;
    return type == base;
}

Expr* castPointer(const ApiCall& call, bool isStatic) {
    Context& context = call.context;
    if (!call.takes(1))
        return call.invalid();
    const Type* from = call.arguments[0]->type;
    if (!from->isReference())
        return call.wrongArgument(0, "a 'vk::BufferPointer'");
    Expr* alignment = call.templateArguments.size() > 1 ? call.templateArguments[1].value : nullptr;
    const Type* to = pointerTo(call, call.templateType(nullptr), alignment, 0);
    if (to->isError())
        return call.invalid();
    if (isStatic && !derivesFrom(from->element, to->element))
        return context.fail(InvalidPointerCast, call.loc, call.name, from, to, "it is not a base class");
    if (from->count != 0 && to->count > from->count)
        return context.fail(InvalidPointerCast, call.loc, call.name, from, to, "its alignment is greater");
    return context.ast.convert(call.arguments[0], to);
}

} // namespace

Expr* callPointerMethod(const ApiCall& call) {
    if (call.name != "Get")
        return call.noSuchMethod();
    return call.takes(0) ? dereference(call.context, call.object, call.loc) : call.invalid();
}

Expr* rawBufferLoad(const ApiCall& call) {
    return call.takes(1, 2) ? rawPlace(call, call.templateType(call.context.types.uintType()), 1) : call.invalid();
}

Expr* rawBufferStore(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(2, 3))
        return call.invalid();
    Expr* value = decay(context, call.arguments[1]);
    value = call.templateArguments.empty() ? resolveLiteral(context, value) : call.in(1, call.templateType(nullptr));
    Steps steps(context, call.loc);
    steps.add(context.ast.assign(rawPlace(call, value->type, 2), value, call.loc));
    return steps.finish();
}

Expr* staticPointerCast(const ApiCall& call) { return castPointer(call, true); }

Expr* reinterpretPointerCast(const ApiCall& call) { return castPointer(call, false); }

} // namespace kiln::front::hlsl
