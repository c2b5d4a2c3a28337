// The types of HLSL's builtin objects and structs.
#pragma once

#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

/// Type::variant of the objects that are not Buffers.
enum class ObjectVariant : uint8_t {
    None,
    /// An Image that is combined with a sampler in the module, while its methods still take one.
    AttachedSampler,
    // Arrays.
    InputPatch,
    OutputPatch,
    // Structs that hold the stream's number; Type::element is the vertex.
    PointStream,
    LineStream,
    TriangleStream,
    // Of TypeKind::Object. A value is a Construct of what has been selected so far.
    ResourceHeap,
    SamplerHeap,
    ResourceHeapElement, ///< index
    SamplerHeapElement,
    Slices, ///< `texture.mips` or `texture.sample`: texture
    Slice,  ///< texture, level or sample
    // Of TypeKind::Object, and only for arguments of vk::SpirvType.
    IntegralConstant,
    Literal,
};

inline ObjectVariant variantOf(const ir::Type* type) {
    const bool hasOwnMeaning = type->kind == ir::TypeKind::Buffer || type->kind == ir::TypeKind::Parameterized;
    return hasOwnMeaning ? ObjectVariant::None : static_cast<ObjectVariant>(type->variant);
}
inline bool isStream(const ir::Type* type) {
    return variantOf(type) >= ObjectVariant::PointStream && variantOf(type) <= ObjectVariant::TriangleStream;
}
inline bool isBuffer(const ir::Type* type, ir::BufferKind first, ir::BufferKind last) {
    return type->kind == ir::TypeKind::Buffer && type->bufferKind() >= first && type->bufferKind() <= last;
}
/// ConstantBuffer or TextureBuffer.
inline bool isConstantBuffer(const ir::Type* type) {
    return isBuffer(type, ir::BufferKind::Constant, ir::BufferKind::Texture);
}
/// Whether it is bound through a descriptor.
bool isResource(const ir::Type* type);
/// An unordered-access view: a resource that can be written.
bool isWritableResource(const ir::Type* type);
bool isRasterOrdered(const ir::Type* type);

ApiNameKind classifyObjectType(const Context& context, std::string_view name, bool isInVk);
const ir::Type* objectType(Context& context, const ApiName& name, TemplateArguments arguments);
/// One of the variants of TypeKind::Object, which diagnostics call `spelling`.
const ir::Type* frontEndType(Context& context, ObjectVariant variant, std::string_view spelling);
const ir::Type* rayDescType(Context& context);
/// The same image, described otherwise.
const ir::Type* withImageInfo(Context& context, const ir::Type* image, ir::ImageInfo info, ObjectVariant variant);
/// A combined image without its sampler.
const ir::Type* plainImageType(Context& context, const ir::Type* image);

/// What a matrix without `row_major` or `column_major` is in a buffer.
ir::Majorness defaultMajorness(const Context& context);
/// An empty block type. DXC's convention names it "type." and `name`.
const ir::Type* newBlock(Context& context, std::string_view name, ir::SourceLoc loc);
/// A block with the members of the struct `contents`.
const ir::Type* blockLike(Context& context, const ir::Type* contents, std::string_view name, ir::BufferKind kind);
/// Gives a member of a block the storage and layout of that kind of buffer.
void qualifyBlockMember(const Context& context, ir::Member& member, ir::BufferKind kind);
/// The type of the block that a Buffer points to.
const ir::Type* blockOf(Context& context, const ir::Type* buffer);

} // namespace kiln::front::hlsl
