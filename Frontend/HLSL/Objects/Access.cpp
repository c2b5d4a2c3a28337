// `.`, `[]` and conversions on objects.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(ObjectLacksSubscript, "'{}' has no subscript operator");
KILN_ERROR(IncompleteObjectAccess, "'{}' must be {} at once");

/// A value of TypeKind::Object, which only remembers its operands for the next selection or conversion.
Expr* partialAccess(Context& context, ObjectVariant variant, std::string_view spelling,
                    std::initializer_list<Expr*> operands, SourceLoc loc) {
    if (std::any_of(operands.begin(), operands.end(), [](const Expr* operand) { return operand->isError(); }))
        return context.ast.invalid(loc);
    auto* access = context.ast.expr<Construct>(frontEndType(context, variant, spelling), loc);
    access->arguments = context.arena.list(operands);
    return access;
}

bool isHeapElement(const Type* type) {
    return variantOf(type) == ObjectVariant::ResourceHeapElement ||
           variantOf(type) == ObjectVariant::SamplerHeapElement;
}

bool isAddressable(const ImageInfo& image) {
    return image.dim != ImageDim::Cube && image.usage != ImageUsage::SubpassInput;
}

Expr* subscriptPartialAccess(Context& context, Expr* object, Expr* index, SourceLoc loc) {
    const auto* access = object->as<Construct>();
    const auto asUint = [&] { return convertImplicitly(context, index, context.types.uintType()); };
    switch (access ? variantOf(object->type) : ObjectVariant::None) {
    case ObjectVariant::ResourceHeap:
        return partialAccess(context, ObjectVariant::ResourceHeapElement, "ResourceDescriptorHeap[]", {asUint()}, loc);
    case ObjectVariant::SamplerHeap:
        return partialAccess(context, ObjectVariant::SamplerHeapElement, "SamplerDescriptorHeap[]", {asUint()}, loc);
    case ObjectVariant::Slices:
        return partialAccess(context, ObjectVariant::Slice, "texture slice", {access->arguments[0], asUint()}, loc);
    case ObjectVariant::Slice: return texelAt(context, access->arguments[0], index, access->arguments[1], loc);
    default: return context.fail(ObjectLacksSubscript, loc, object->type);
    }
}

Expr* heapElementAs(Context& context, Expr* element, const Type* type) {
    if (const auto* access = element->as<Construct>()) {
        Variable* heap = heapVariable(context, variantOf(element->type) == ObjectVariant::SamplerHeapElement, type);
        return context.ast.index(context.ast.reference(heap, element->loc), access->arguments[0], element->loc);
    }
    return reportIncompleteAccess(context, element);
}

bool differOnlyInBinding(const Type* from, const Type* to) {
    ImageInfo info = from->image;
    info.format = to->image.format;
    if (variantOf(from) == ObjectVariant::AttachedSampler && to->image.usage == ImageUsage::Texture)
        info.usage = ImageUsage::Texture;
    const auto declared = [](const Type* image) {
        return image->parameters.empty() ? image->element : image->parameters[0].type;
    };
    return declared(from) == declared(to) && info == to->image;
}

bool isIntegerScalar(const Type* type) { return type->isScalar() && isInteger(type->scalar); }

} // namespace

bool isObject(const Type* type) {
    return type->isOpaque() || type->isReference() || variantOf(type) != ObjectVariant::None;
}

Expr* callMethod(Context& context, Expr* object, Name method, TemplateArguments templateArguments, Arguments arguments,
                 SourceLoc loc) {
    const ApiCall call{context, method.text(), object, templateArguments, arguments, loc};
    if (std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) { return argument->isError(); }))
        return call.invalid();
    const Type* type = object->type;
    if (type->isImage())
        return callImageMethod(call);
    if (isBuffer(type, BufferKind::Structured, BufferKind::Consume))
        return callStructuredMethod(call);
    if (isBuffer(type, BufferKind::ByteAddress, BufferKind::RasterOrderedByteAddress))
        return callByteAddressMethod(call);
    if (type->kind == TypeKind::RayQuery)
        return callRayQueryMethod(call);
    if (type->isReference())
        return callPointerMethod(call);
    return isStream(type) ? callStreamMethod(call) : call.noSuchMethod();
}

Expr* subscriptObject(Context& context, Expr* object, Expr* index, SourceLoc loc) {
    const Type* type = object->type;
    if (type->isImage() && isAddressable(type->image))
        return texelAt(context, object, index, nullptr, loc);
    if (isBuffer(type, BufferKind::Structured, BufferKind::RasterOrderedStructured)) {
        Expr* position = convertImplicitly(context, index, context.types.uintType());
        return context.ast.index(bufferElements(context, object), position, loc);
    }
    if (type->isArray())
        return context.ast.index(object, convertToIndex(context, index), loc);
    return subscriptPartialAccess(context, object, index, loc);
}

Expr* memberOfObject(Context& context, Expr* object, Name member, SourceLoc loc) {
    const Type* type = object->type;
    if (type->isArray() && member == "Length")
        return context.ast.uintConstant(type->count, loc);
    const ImageInfo& image = type->image;
    if (type->isImage() && isAddressable(image) && image.dim != ImageDim::Buffer &&
        (image.isMultisampled ? member == "sample" : member == "mips" && image.usage != ImageUsage::Storage))
        return partialAccess(context, ObjectVariant::Slices, "texture slices", {object}, loc);
    return ApiCall{context, member.text(), object, {}, {}, loc}.noSuchMethod();
}

Expr* viewBlockAs(Context& context, Expr* block, const Type* contents) {
    auto* view = context.ast.expr<Construct>(contents, block->loc);
    view->arguments = context.arena.list({block});
    view->storage = Storage::Uniform;
    return view;
}

bool isBlockView(const Expr* value) {
    const auto* view = value->as<Construct>();
    return view && view->type->isStruct() && view->arguments.size() == 1 && view->arguments[0]->type->isBlock();
}

Expr* constantBufferContents(Context& context, Expr* value) {
    return isConstantBuffer(value->type) ? viewBlockAs(context, bufferBlock(context, value), value->type->element)
                                         : value;
}

bool objectConverts(const Type* from, const Type* to, bool isExplicit) {
    if (isHeapElement(from))
        return isResource(to);
    if (isConstantBuffer(from))
        return from->element == to;
    if (from->isImage() && to->isImage())
        return differOnlyInBinding(from, to);
    if (from->isReference() && to->isReference())
        return from->element == to->element;
    if (from->isReference())
        return isExplicit && to->isScalar() && (isInteger(to->scalar) || to->scalar == ScalarKind::Bool);
    return isExplicit && to->isReference() && isIntegerScalar(from);
}

Expr* convertObject(Context& context, Expr* value, const Type* to) {
    const Type* from = value->type;
    if (isHeapElement(from))
        return heapElementAs(context, value, to);
    if (isConstantBuffer(from))
        return constantBufferContents(context, value);
    if (from->isImage())
        return context.ast.convert(to->image.usage == ImageUsage::Texture ? plainImage(context, value) : value, to);
    const Type* address = context.types.scalar(ScalarKind::Uint64);
    if (from->isReference() != to->isReference())
        value = from->isReference() ? context.ast.convert(value, address) : convertImplicitly(context, value, address);
    return context.ast.convert(value, to);
}

Expr* reportIncompleteAccess(Context& context, const Expr* value) {
    const char* remedy = isHeapElement(value->type) ? "converted to a resource type" : "subscripted";
    return context.fail(IncompleteObjectAccess, value->loc, value->type, remedy);
}

std::string_view whyResourceIsReadOnly(const Expr* target) {
    while (const Expr* base = selectedFrom(target))
        target = base;
    if (const auto* texel = target->as<TexelAccess>())
        return isWritableResource(texel->image->type) ? "" : "the resource is read-only";
    if (isBlockView(target))
        return "constant buffers are read-only";
    const auto* block = target->as<Unary>();
    const bool isReadOnly = block && block->op == Op::BufferBlock && !isWritableResource(block->operand->type);
    return isReadOnly ? "the resource is read-only" : "";
}

} // namespace kiln::front::hlsl
