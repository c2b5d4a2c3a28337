// From an expression to its place: variables, and what is selected from them.
#include "Lower/BuiltinVariables.h"
#include "Lower/Composites.h"
#include "Lower/Conditionals.h"
#include "Lower/Conversions.h"
#include "Lower/DescriptorHeap.h"
#include "Lower/Expressions.h"
#include "Lower/MemoryAccess.h"
#include "Lower/Place.h"
#include "Lower/Types.h"
#include "Lower/Variables.h"

namespace kiln::spirv {
namespace {

constexpr Word defaultReferenceAlignment = 16;

/// Before selecting from a matrix that is stored transposed.
void noteTransposition(Context& context, Place& place) {
    if (context.transposedTypes.empty() || !hasColumns(place.type) ||
        !context.transposedTypes.contains(storedType(context, place)))
        return;
    if (place.root == Place::Root::Value)
        place = Place::ofValue(load(context, place), place.type);
    else
        place.isTransposed = true;
}

void addSwizzle(Context& context, Place& place, std::span<const std::uint8_t> components) {
    lowerType(context, place.type);
    noteTransposition(context, place);
    if (place.component || place.bitField || (place.swizzleSize == 0 && place.type->componentCount() == 1)) {
        if (components.size() > 1)
            place = Place::ofValue(splat(context, load(context, place), Word(components.size())), place.type);
        return;
    }

    const bool isFirst = place.swizzleSize == 0;
    if (isFirst)
        place.swizzled = place.type;
    const bool isThinMatrix = isFirst && place.type->isMatrix() && !hasColumns(place.type);
    const std::array<std::uint8_t, 4> earlier = place.swizzle;
    bool isIdentity =
        components.size() == place.swizzled->componentCount() && !place.swizzled->isMatrix() && !place.isTransposed;
    for (std::size_t i = 0; i < components.size(); ++i) {
        const std::uint8_t each = components[i];
        place.swizzle[i] = !isFirst ? earlier[each] : isThinMatrix ? std::uint8_t(each / 4 + each % 4) : each;
        isIdentity = isIdentity && place.swizzle[i] == i;
    }
    place.swizzleSize = isIdentity ? 0 : std::uint8_t(components.size());
}

/// SPIR-V takes every index as signed, so a narrow unsigned one is widened.
Id lowerIndex(Context& context, const ir::Expr* index) {
    const Id value = lowerValue(context, index);
    const ir::ScalarKind kind = index->type->scalar;
    return ir::isUnsigned(kind) && ir::bitsOf(kind) < 32
               ? convert(context, value, index->type, context.compilation.types.uintType())
               : value;
}

void addComponent(Context& context, Place& place, const ir::Expr* index) {
    if (const auto* constant = index->as<ir::Constant>()) {
        const auto component =
            std::uint8_t(std::min<std::uint64_t>(constant->values[0].asUint(), place.type->count - 1));
        addSwizzle(context, place, {&component, 1});
        return;
    }
    const Id value = lowerIndex(context, index);
    lowerType(context, place.type);
    if (place.swizzleSize == 0)
        place.swizzled = place.type;
    if (place.type->count > 1)
        place.component = value;
}

/// Descriptor arrays that Vulkan 1.0 lets only constants index.
void requireDynamicIndexing(Context& context, const ir::Type* element) {
    if (!element->isImage())
        return;
    const ir::ImageInfo& image = element->image;
    if (image.usage == ir::ImageUsage::SubpassInput)
        context.module.addCapability(spv::Capability::InputAttachmentArrayDynamicIndexing);
    else if (image.dim == ir::ImageDim::Buffer)
        context.module.addCapability(image.usage == ir::ImageUsage::Storage
                                         ? spv::Capability::StorageTexelBufferArrayDynamicIndexing
                                         : spv::Capability::UniformTexelBufferArrayDynamicIndexing);
}

void addIndex(Context& context, Place& place, const ir::Index& access) {
    const ir::Type* type = access.base->type;
    const bool isNonUniform = access.index->has(ir::ExprFlag::NonUniform);
    place.isNonUniform = place.isNonUniform || isNonUniform;
    if (type->isScalarOrVector())
        return addComponent(context, place, access.index);

    const auto* constant = access.index->as<ir::Constant>();
    const bool fitsInt = constant && constant->values[0].asUint() <= INT32_MAX;
    const Id index = fitsInt ? context.module.intConstant(std::int32_t(constant->values[0].asInt()))
                             : lowerIndex(context, access.index);
    if (place.root == Place::Root::Heap)
        return enterHeapElement(context, place, access, index);
    if (!constant && !isNonUniform)
        requireDynamicIndexing(context, access.type);
    noteTransposition(context, place);
    if (place.isTransposed) {
        place.column = index;
        place.swizzled = type->element;
        place.swizzleSize = std::uint8_t(type->element->count);
        place.swizzle = {0, 1, 2, 3};
    } else if (!type->isMatrix() || type->count > 1) {
        place.indices.push(context.module.arena, index);
    }
}

void dereference(Context& context, Place& place, const ir::Expr* pointer) {
    const ir::Type* reference = place.type;
    const bool isNonUniform = place.isNonUniform;
    place = Place::ofPointer(load(context, place), reference->element);
    place.isNonUniform = isNonUniform;
    if (pointer->qualifiers)
        place.memory = memoryFlags(*pointer->qualifiers);
    place.alignment = reference->count                ? reference->count
                      : reference->element->isBlock() ? defaultReferenceAlignment
                                                      : 0;
}

void addMember(Context& context, Place& place, const ir::MemberAccess& access) {
    if (place.type->isReference())
        dereference(context, place, access.base);
    const ir::Member& member = access.member();
    place.indices.push(context.module.arena,
                       context.module.intConstant(std::int32_t(memberIndex(context, place.type, access.index))));
    place.memory.add(memoryFlags(member.qualifiers));
    if (member.bitWidth != 0)
        place.bitField = &member;
    if (member.qualifiers.builtin)
        useBuiltin(context, *member.qualifiers.builtin, member.name);
}

/// From a Buffer to its block or its counter's.
void enterBuffer(Context& context, Place& place, bool wantsCounter) {
    if (place.root == Place::Root::Descriptor && (!wantsCounter || place.counter)) {
        place.root = Place::Root::Pointer;
        place.base = wantsCounter ? place.counter : place.base;
        return;
    }
    const Id handle = load(context, place);
    const ir::QualifierFlags memory = place.memory;
    place = Place::ofPointer(
        ir::hasCounter(place.type->bufferKind()) ? extract(context, handle, {Word(wantsCounter)}) : handle, place.type);
    place.memory = memory;
}

Place texelPlace(Context& context, const ir::TexelAccess& access) {
    ir::Arena& arena = context.module.arena;
    auto* texel = arena.make<Texel>(&access, arena.make<Place>(lowerPlace(context, access.image)));
    texel->coordinate = lowerValue(context, access.coordinate);
    texel->lodOrSample = access.lodOrSample ? lowerValue(context, access.lodOrSample) : 0;
    Place& image = *texel->image;
    if (image.root == Place::Root::Value && access.image->type->image.usage == ir::ImageUsage::Storage) {
        // OpImageTexelPointer takes the image's address.
        const Id handle = load(context, image);
        image = Place::ofPointer(temporary(context, context.module.typeOf(handle)), image.type);
        store(context, image, handle);
    }
    return {.root = Place::Root::Texel, .texel = texel, .memory = image.memory};
}

Place startPlace(Context& context, const ir::Expr* expr) {
    switch (expr->kind) {
    case ir::NodeKind::VariableRef: return variablePlace(context, expr->to<ir::VariableRef>().variable);
    case ir::NodeKind::TexelAccess: return texelPlace(context, expr->to<ir::TexelAccess>());
    case ir::NodeKind::Conditional: return lowerConditional(context, expr->to<ir::Conditional>());
    case ir::NodeKind::Comma: {
        const std::span<ir::Expr*> operands = expr->to<ir::Comma>().operands;
        for (const ir::Expr* operand : operands.first(operands.size() - 1))
            lowerEffects(context, operand);
        return lowerPlace(context, operands.back());
    }
    default: return Place::ofValue(lowerValue(context, expr), expr->type);
    }
}

/// What `expr` selects from, or null if it starts a place.
const ir::Expr* selectionBase(const ir::Expr* expr) {
    if (const auto* unary = expr->as<ir::Unary>())
        return namesPlace(unary->op) ? unary->operand : nullptr;
    return ir::selectedFrom(expr);
}

} // namespace

Place lowerPlace(Context& context, const ir::Expr* expr) {
    const SpecConstantScope scope(context, expr->has(ir::ExprFlag::SpecConstant));
    context.locate(expr->loc);
    const ir::Expr* base = selectionBase(expr);
    Place place = base ? lowerPlace(context, base) : startPlace(context, expr);
    switch (base ? expr->kind : ir::NodeKind::Invalid) {
    case ir::NodeKind::Index: addIndex(context, place, expr->to<ir::Index>()); break;
    case ir::NodeKind::MemberAccess: addMember(context, place, expr->to<ir::MemberAccess>()); break;
    case ir::NodeKind::Swizzle: {
        const auto& swizzle = expr->to<ir::Swizzle>();
        addSwizzle(context, place, {swizzle.components.data(), swizzle.count});
        break;
    }
    case ir::NodeKind::Unary:
        if (const ir::Op op = expr->to<ir::Unary>().op; op == ir::Op::Dereference)
            dereference(context, place, base);
        else
            enterBuffer(context, place, op == ir::Op::BufferCounter);
        break;
    default: break;
    }
    place.chain = 0;
    place.type = expr->type;
    place.marks = resultMarks(*expr);
    place.isNonUniform =
        place.isNonUniform || (base && !base->type->isScalarOrVector() && base->has(ir::ExprFlag::NonUniform));
    return place;
}

} // namespace kiln::spirv
