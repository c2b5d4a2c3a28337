// OpenGL 4.6, section 7.6.2.2; GL_EXT_scalar_block_layout; and "Memory layout rules" in DXC's SPIR-V.rst.
#include "Types/Layout.h"

#include "Ast/Expr.h"

#include <algorithm>

namespace kiln::ir {
namespace {

constexpr uint32_t registerSize = 16;

struct PackingTraits {
    bool alignsToComponent; ///< a vector's alignment is its component's
    bool relaxesVectors;    ///< a vector member needs only its component's alignment, but must not straddle
    bool usesRegisters;     ///< arrays, matrices and structs are aligned to 16 bytes
    bool padsTail;          ///< a size includes the padding after the last element or member
};

constexpr PackingTraits traitsOf(Packing packing) {
    switch (packing) {
    case Packing::Std430: return {false, false, false, true};
    case Packing::Scalar: return {true, false, false, false};
    case Packing::RelaxedStd140: return {false, true, true, true};
    case Packing::RelaxedStd430: return {false, true, false, true};
    case Packing::FxcConstant: return {true, true, true, false};
    case Packing::FxcStructured: return {true, false, false, true};
    default: return {false, false, true, true};
    }
}

uint32_t saturate(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, UINT32_MAX)); }

uint32_t roundUp(uint32_t value, uint32_t alignment) {
    return saturate((uint64_t{value} + alignment - 1) / alignment * alignment);
}

uint32_t componentSize(const Type* type) { return bitsOf(traitsOf(type->scalar).lowered) / 8; }

Extent vectorExtent(uint32_t component, uint32_t count, PackingTraits traits) {
    const uint32_t slots = traits.alignsToComponent ? 1 : count > 2 ? 4 : count;
    return {component * count, component * slots};
}

Extent arrayExtent(Extent element, uint32_t count, PackingTraits traits) {
    const uint32_t alignment = std::max(element.alignment, traits.usesRegisters ? registerSize : 1);
    const uint32_t stride = roundUp(std::max(element.size, 1U), alignment);     // SPIR-V has no stride of 0.
    if (element.size == 0 && traits.alignsToComponent && !traits.usesRegisters) // As `sizeof` has it.
        return {0, alignment, stride};
    const uint64_t allButLast = uint64_t{stride} * (std::max(count, 1U) - 1);
    return {saturate(allButLast + (traits.padsTail ? stride : element.size)), alignment, stride};
}

bool isStoredAsVector(const Type* type, LayoutRule rule) {
    if (!type->isMatrix())
        return type->isVector();
    return (type->count == 1 || type->element->count == 1) && !isSpreadOverRegisters(type, rule);
}

Extent matrixExtent(const Type* matrix, LayoutRule rule) {
    const PackingTraits traits = traitsOf(rule.packing);
    uint32_t vectors = matrix->count;
    uint32_t vectorSize = matrix->element->count;
    if (rule.majorness == Majorness::RowMajor)
        std::swap(vectors, vectorSize);
    return arrayExtent(vectorExtent(componentSize(matrix), vectorSize, traits), vectors, traits);
}

} // namespace

bool isSpreadOverRegisters(const Type* matrix, LayoutRule rule) {
    if (rule.packing != Packing::FxcConstant || matrix->componentCount() == 1)
        return false;
    return (rule.majorness == Majorness::RowMajor ? matrix->count : matrix->element->count) == 1;
}

bool straddles(uint32_t offset, uint32_t size) {
    return size <= registerSize ? offset % registerSize + size > registerSize : offset % registerSize != 0;
}

Extent extentOf(const Type* type, LayoutRule rule) {
    const PackingTraits traits = traitsOf(rule.packing);
    if (isStoredAsVector(type, rule))
        return vectorExtent(componentSize(type), type->componentCount(), traits);
    switch (type->kind) {
    case TypeKind::Scalar:
    case TypeKind::Enum: return vectorExtent(componentSize(type), 1, traits);
    case TypeKind::Matrix: return matrixExtent(type, rule);
    case TypeKind::Array: return arrayExtent(extentOf(type->element, rule), type->arraySize(), traits);
    case TypeKind::Struct: {
        MemberPlacer placer(rule);
        for (const Member& member : type->members())
            placer.place(member);
        return placer.extent();
    }
    case TypeKind::Parameterized: {
        const bool isVector = type->is(ParameterizedKind::LongVector) || type->is(ParameterizedKind::CooperativeVector);
        const int64_t count = isVector ? constantInteger(type->parameters[0].value).value_or(1) : 1;
        return vectorExtent(std::max(componentSize(type), 1U), static_cast<uint32_t>(count), traits);
    }
    case TypeKind::Reference:
    case TypeKind::Image:
    case TypeKind::Sampler:
    case TypeKind::AccelerationStructure: return {8, 8};
    default: return {4, 4};
    }
}

uint32_t MemberPlacer::place(const Member& member) {
    if (member.sharesStorage)
        return last_;
    const LayoutRule rule = rule_.within(member);
    const Extent extent = extentOf(member.type, rule);
    const Layout& stated = member.qualifiers.layout;

    if (stated.offset != Layout::unset) {
        last_ = stated.offset;
    } else if (traitsOf(rule.packing).relaxesVectors && isStoredAsVector(member.type, rule)) {
        last_ = roundUp(end_, componentSize(member.type));
        if (straddles(last_, extent.size))
            last_ = roundUp(last_, registerSize);
        needsRegisterStart_ = needsRegisterStart_ || (extent.alignment == 8 && straddles(last_ + 8, extent.size));
    } else {
        last_ = roundUp(end_, std::max(extent.alignment, extent.needsRegisterStart ? registerSize : 1));
    }
    needsRegisterStart_ = needsRegisterStart_ || extent.needsRegisterStart;
    if (stated.align != Layout::unset && stated.align != 0)
        last_ = roundUp(last_, stated.align);

    end_ = saturate(uint64_t{last_} + extent.size);
    size_ = std::max(size_, end_);
    alignment_ = std::max(alignment_, extent.alignment);
    // An empty struct takes no room and moves nothing, but Vulkan still wants it aligned in a uniform buffer.
    if (extent.size == 0 && rule.packing == Packing::RelaxedStd140)
        return roundUp(last_, registerSize);
    return last_;
}

Extent MemberPlacer::extent() const {
    const PackingTraits traits = traitsOf(rule_.packing);
    if (size_ == 0)
        return {};
    const uint32_t alignment = std::max(alignment_, traits.usesRegisters ? registerSize : 1);
    return {traits.padsTail ? roundUp(size_, alignment) : size_, alignment, 0, needsRegisterStart_};
}

Packing hlslPacking(BufferKind kind, HlslBufferLayout layout) {
    const bool isUniform = kind == BufferKind::Constant;
    switch (layout) {
    case HlslBufferLayout::DirectX:
        return isUniform || kind == BufferKind::Texture ? Packing::FxcConstant : Packing::FxcStructured;
    case HlslBufferLayout::OpenGL: return isUniform ? Packing::Std140 : Packing::Std430;
    case HlslBufferLayout::Scalar: return Packing::FxcStructured;
    default: return isUniform ? Packing::RelaxedStd140 : Packing::RelaxedStd430;
    }
}

} // namespace kiln::ir
