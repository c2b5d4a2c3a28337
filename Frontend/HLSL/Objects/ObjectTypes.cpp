#include "HLSL/Objects/ObjectTypes.h"

#include "HLSL/Context.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Objects/ImageFormats.h"
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Objects/SortedTable.h"
#include "Types/Layout.h"
#include "Types/TypeSpelling.h"

#include <bit>
#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(ObjectTemplateArguments, "'{}' takes {} as template arguments");
KILN_ERROR(ObjectElementType, "the element of '{}' must be {}, not '{}'");
KILN_ERROR(ObjectTemplateValue, "the {} of '{}' must be {}");
KILN_ERROR(UnsupportedObjectType, "'{}' is not supported: it needs {}");

enum class Family : uint8_t {
    Image,
    Sampler,
    Buffer,
    Patch,
    Stream,
    AccelerationStructure,
    RayQuery,
    RayDesc,
    TriangleAttributes,
    Pointer,
    InlineSpirv,
    Unsupported,
};

struct TypeRow {
    std::string_view name;
    Family family{};
    uint8_t variant = 0;
    ImageInfo image{};
    const char* needs = nullptr;
};

constexpr unsigned arrayed = 1, multisampled = 2, rasterOrdered = 4;

constexpr TypeRow image(std::string_view name, ImageUsage usage, ImageDim dim, unsigned traits = 0) {
    return {name,
            Family::Image,
            0,
            {.usage = usage,
             .dim = dim,
             .isArrayed = (traits & arrayed) != 0,
             .isMultisampled = (traits & multisampled) != 0,
             .isRasterOrdered = (traits & rasterOrdered) != 0}};
}
constexpr TypeRow buffer(std::string_view name, BufferKind kind) { return {name, Family::Buffer, uint8_t(kind)}; }
constexpr TypeRow tagged(std::string_view name, Family family, ObjectVariant tag) {
    return {name, family, uint8_t(tag)};
}
constexpr TypeRow unsupported(std::string_view name, const char* needs) {
    return {name, Family::Unsupported, 0, {}, needs};
}

using enum ImageDim;

constexpr const char* workGraphs = "work graphs (SPV_AMDX_shader_enqueue)";
constexpr const char* subobjects = "state subobjects, which Vulkan takes from the application";
constexpr const char* samplerFeedback = "sampler feedback, which Vulkan lacks";

constexpr auto globalTypes = sortedByName<TypeRow>({
    image("Texture1D", ImageUsage::Texture, Dim1D),
    image("Texture1DArray", ImageUsage::Texture, Dim1D, arrayed),
    image("Texture2D", ImageUsage::Texture, Dim2D),
    image("Texture2DArray", ImageUsage::Texture, Dim2D, arrayed),
    image("Texture2DMS", ImageUsage::Texture, Dim2D, multisampled),
    image("Texture2DMSArray", ImageUsage::Texture, Dim2D, multisampled | arrayed),
    image("Texture3D", ImageUsage::Texture, Dim3D),
    image("TextureCube", ImageUsage::Texture, Cube),
    image("TextureCubeArray", ImageUsage::Texture, Cube, arrayed),
    image("Buffer", ImageUsage::Texture, ImageDim::Buffer),
    image("RWTexture1D", ImageUsage::Storage, Dim1D),
    image("RWTexture1DArray", ImageUsage::Storage, Dim1D, arrayed),
    image("RWTexture2D", ImageUsage::Storage, Dim2D),
    image("RWTexture2DArray", ImageUsage::Storage, Dim2D, arrayed),
    image("RWTexture2DMS", ImageUsage::Storage, Dim2D, multisampled),
    image("RWTexture2DMSArray", ImageUsage::Storage, Dim2D, multisampled | arrayed),
    image("RWTexture3D", ImageUsage::Storage, Dim3D),
    image("RWBuffer", ImageUsage::Storage, ImageDim::Buffer),
    image("RasterizerOrderedTexture1D", ImageUsage::Storage, Dim1D, rasterOrdered),
    image("RasterizerOrderedTexture1DArray", ImageUsage::Storage, Dim1D, rasterOrdered | arrayed),
    image("RasterizerOrderedTexture2D", ImageUsage::Storage, Dim2D, rasterOrdered),
    image("RasterizerOrderedTexture2DArray", ImageUsage::Storage, Dim2D, rasterOrdered | arrayed),
    image("RasterizerOrderedTexture3D", ImageUsage::Storage, Dim3D, rasterOrdered),
    image("RasterizerOrderedBuffer", ImageUsage::Storage, ImageDim::Buffer, rasterOrdered),
    image("SubpassInput", ImageUsage::SubpassInput, Dim2D),
    image("SubpassInputMS", ImageUsage::SubpassInput, Dim2D, multisampled),
    {"sampler", Family::Sampler},
    {"SamplerState", Family::Sampler},
    {"SamplerComparisonState", Family::Sampler, 1},
    buffer("ConstantBuffer", BufferKind::Constant),
    buffer("TextureBuffer", BufferKind::Texture),
    buffer("StructuredBuffer", BufferKind::Structured),
    buffer("RWStructuredBuffer", BufferKind::RWStructured),
    buffer("RasterizerOrderedStructuredBuffer", BufferKind::RasterOrderedStructured),
    buffer("AppendStructuredBuffer", BufferKind::Append),
    buffer("ConsumeStructuredBuffer", BufferKind::Consume),
    buffer("ByteAddressBuffer", BufferKind::ByteAddress),
    buffer("RWByteAddressBuffer", BufferKind::RWByteAddress),
    buffer("RasterizerOrderedByteAddressBuffer", BufferKind::RasterOrderedByteAddress),
    tagged("InputPatch", Family::Patch, ObjectVariant::InputPatch),
    tagged("OutputPatch", Family::Patch, ObjectVariant::OutputPatch),
    tagged("PointStream", Family::Stream, ObjectVariant::PointStream),
    tagged("LineStream", Family::Stream, ObjectVariant::LineStream),
    tagged("TriangleStream", Family::Stream, ObjectVariant::TriangleStream),
    {"RaytracingAccelerationStructure", Family::AccelerationStructure},
    {"RayQuery", Family::RayQuery},
    {"RayDesc", Family::RayDesc},
    {"BuiltInTriangleIntersectionAttributes", Family::TriangleAttributes},
    unsupported("GlobalRootSignature", subobjects),
    unsupported("LocalRootSignature", subobjects),
    unsupported("StateObjectConfig", subobjects),
    unsupported("SubobjectToExportsAssociation", subobjects),
    unsupported("RaytracingShaderConfig", subobjects),
    unsupported("RaytracingPipelineConfig", subobjects),
    unsupported("RaytracingPipelineConfig1", subobjects),
    unsupported("TriangleHitGroup", subobjects),
    unsupported("ProceduralPrimitiveHitGroup", subobjects),
    unsupported("FeedbackTexture2D", samplerFeedback),
    unsupported("FeedbackTexture2DArray", samplerFeedback),
    unsupported("DispatchNodeInputRecord", workGraphs),
    unsupported("RWDispatchNodeInputRecord", workGraphs),
    unsupported("GroupNodeInputRecords", workGraphs),
    unsupported("RWGroupNodeInputRecords", workGraphs),
    unsupported("ThreadNodeInputRecord", workGraphs),
    unsupported("RWThreadNodeInputRecord", workGraphs),
    unsupported("EmptyNodeInput", workGraphs),
    unsupported("NodeOutput", workGraphs),
    unsupported("NodeOutputArray", workGraphs),
    unsupported("EmptyNodeOutput", workGraphs),
    unsupported("EmptyNodeOutputArray", workGraphs),
    unsupported("GroupNodeOutputRecords", workGraphs),
    unsupported("ThreadNodeOutputRecords", workGraphs),
});

constexpr auto vkTypes = sortedByName<TypeRow>({
    image("SampledTexture1D", ImageUsage::Combined, Dim1D),
    image("SampledTexture1DArray", ImageUsage::Combined, Dim1D, arrayed),
    image("SampledTexture2D", ImageUsage::Combined, Dim2D),
    image("SampledTexture2DArray", ImageUsage::Combined, Dim2D, arrayed),
    image("SampledTexture2DMS", ImageUsage::Combined, Dim2D, multisampled),
    image("SampledTexture2DMSArray", ImageUsage::Combined, Dim2D, multisampled | arrayed),
    image("SampledTexture3D", ImageUsage::Combined, Dim3D),
    image("SampledTextureCUBE", ImageUsage::Combined, Cube),
    image("SampledTextureCUBEArray", ImageUsage::Combined, Cube, arrayed),
    {"BufferPointer", Family::Pointer},
    {"SpirvType", Family::InlineSpirv},
    {"SpirvOpaqueType", Family::InlineSpirv},
    {"integral_constant", Family::InlineSpirv},
    {"Literal", Family::InlineSpirv},
    {"ext_result_id", Family::InlineSpirv},
    unsupported("ext_type", "[[vk::ext_type_def]], which 'vk::SpirvType' replaces"),
});

/// Direct3D 9's samplers, which include their texture. Without Direct3D 9's rules, glslang takes them as plain
/// samplers.
constexpr auto legacyTypes = sortedByName<TypeRow>({
    image("sampler", ImageUsage::Combined, Dim2D),
    image("sampler1D", ImageUsage::Combined, Dim1D),
    image("sampler2D", ImageUsage::Combined, Dim2D),
    image("sampler3D", ImageUsage::Combined, Dim3D),
    image("samplerCUBE", ImageUsage::Combined, Cube),
});

const TypeRow* findType(const Context& context, std::string_view name, bool isInVk) {
    if (isInVk)
        return findRow(vkTypes, name);
    const bool knowsLegacy = context.hlsl.dx9Compatible || context.hlsl.lenient;
    if (const TypeRow* legacy = knowsLegacy ? findRow(legacyTypes, name) : nullptr)
        return context.hlsl.dx9Compatible ? legacy : findRow(globalTypes, "SamplerState");
    return findRow(globalTypes, name);
}

bool isByteAddress(const TypeRow& row) {
    return row.family == Family::Buffer && row.variant >= uint8_t(BufferKind::ByteAddress);
}

/// A type being named, with its template arguments.
struct Instance {
    Context& context;
    const TypeRow& row;
    TemplateArguments arguments;
    SourceLoc loc;
    Majorness majorness;

    /// `pattern` has a 'T' for each type and a 'v' for each value.
    bool matches(std::string_view pattern, size_t least, std::string_view expected) const {
        bool isRight = arguments.size() >= least && arguments.size() <= pattern.size();
        for (size_t index = 0; isRight && index < arguments.size(); ++index)
            isRight = (pattern[index] == 'T') == (arguments[index].type != nullptr);
        if (!isRight)
            context.diagnostics.report(ObjectTemplateArguments, loc, row.name, expected);
        return isRight;
    }
    const Type* wrongElement(std::string_view expected) const {
        context.diagnostics.report(ObjectElementType, loc, row.name, expected, arguments[0].type);
        return error();
    }
    const Type* wrongValue(std::string_view what, std::string_view expected) const {
        context.diagnostics.report(ObjectTemplateValue, loc, what, row.name, expected);
        return error();
    }
    std::optional<int64_t> integer(size_t index, int64_t fallback) const {
        return index < arguments.size() ? requireConstantInteger(context, arguments[index].value, "a template argument")
                                        : fallback;
    }
    const Type* error() const { return context.types.error(); }
};

/// The vector that a struct of scalars and vectors is read from, or null.
const Type* vectorLike(Context& context, const Type* texel) {
    if (!texel->isStruct() || texel->flatSize() == 0 || texel->flatSize() > 4)
        return nullptr;
    const ScalarKind kind = texel->members().front().type->scalar;
    for (const Member& member : texel->members())
        if (!member.type->isScalarOrVector() || member.type->scalar != kind)
            return nullptr;
    return context.types.scalarOrVector(kind, texel->flatSize());
}

const Type* imageType(const Instance& instance) {
    Context& context = instance.context;
    ImageInfo info = instance.row.image;
    if (!instance.matches(info.isMultisampled ? "Tv" : "T", 0, "a texel type"))
        return instance.error();
    const Type* texel =
        instance.arguments.empty() ? context.types.vector(ScalarKind::Float, 4) : instance.arguments[0].type;
    const TypeParameter declared{requireComplete(context, texel, instance.loc)};
    if (!texel->isScalarOrVector() && (info.usage == ImageUsage::Texture || info.usage == ImageUsage::Combined))
        texel = vectorLike(context, texel);
    if (!texel || !texel->isScalarOrVector())
        return instance.wrongElement("up to four scalars of one type");
    if (info.usage == ImageUsage::Storage || info.dim == ImageDim::Buffer)
        info.format = static_cast<uint8_t>(impliedFormat(context, texel));
    info.isDepthUnknown = context.hlsl.names == HlslConvention::Dxc;
    const Type* type = context.types.image(texel, info);
    if (texel != declared.type) {
        Type description = *type;
        description.parameters = {&declared, 1};
        type = context.types.intern(description);
    }
    if (!context.options.bindings.combineTexturesAndSamplers || info.usage != ImageUsage::Texture ||
        info.dim == ImageDim::Buffer)
        return type;
    info.usage = ImageUsage::Combined;
    return withImageInfo(context, type, info, ObjectVariant::AttachedSampler);
}

/// The object type that was made for this variant and element, if any was.
const Type*& madeBefore(const Instance& instance, const Type* element) {
    const bool isOwn = element->withoutArrays()->isMatrix() && instance.majorness != defaultMajorness(instance.context);
    const Majorness majorness = isOwn ? instance.majorness : Majorness::None;
    const uint64_t kind = uint64_t(instance.row.family) << 16 | uint64_t(majorness) << 8 | instance.row.variant;
    return instance.context.api->objectTypes[uint64_t{element->index} << 32 | kind];
}

const Type* bufferType(const Instance& instance) {
    Context& context = instance.context;
    const auto kind = static_cast<BufferKind>(instance.row.variant);
    const bool isRaw = isByteAddress(instance.row);
    if (!isRaw && !instance.matches("T", 1, "an element type"))
        return instance.error();
    const Type* element =
        isRaw ? context.types.uintType() : requireComplete(context, instance.arguments[0].type, instance.loc);
    const bool isConstant = kind <= BufferKind::Texture;
    if (isConstant && (!element->isStruct() || isStream(element)))
        return instance.wrongElement("a struct");
    if (element->isError() || element->isVoid() || element->isUnsizedArray() || element->containsOpaque())
        return instance.wrongElement("plain data");

    const Type*& type = madeBefore(instance, element);
    if (type)
        return type;
    const std::string name = std::string(instance.row.name) + (isRaw ? "" : "." + spell(element, Language::Hlsl));
    const Type* block = isConstant ? blockLike(context, element, name, kind) : newBlock(context, name, instance.loc);
    if (!isConstant) {
        Member data{.name = context.names.intern("@data"), .type = context.types.unsizedArray(element)};
        data.type->implicitSize->isRuntime = true;

        if (element->withoutArrays()->isMatrix())
            data.qualifiers.layout.majorness = instance.majorness;
        qualifyBlockMember(context, data, kind);
        block->structure->members.push(context.arena, data);
    }
    type = context.types.intern(
        {.kind = TypeKind::Buffer, .variant = uint8_t(kind), .element = element, .structure = block->structure});
    context.api->blocks[type] = block;
    return type;
}

const Type* patchType(const Instance& instance) {
    constexpr int64_t mostControlPoints = 32;
    if (!instance.matches("Tv", 2, "a control point type and a count"))
        return instance.error();
    const auto count = instance.integer(1, 0);
    if (!count)
        return instance.error();
    if (*count < 1 || *count > mostControlPoints)
        return instance.wrongValue("number of control points", "between 1 and 32");
    return instance.context.types.intern(
        {.kind = TypeKind::Array,
         .variant = instance.row.variant,
         .count = static_cast<uint32_t>(*count),
         .element = requireComplete(instance.context, instance.arguments[0].type, instance.loc)});
}

struct Field {
    std::string_view name;
    uint32_t size;
    ScalarKind kind = ScalarKind::Float;
};

const Type* builtinStruct(Context& context, std::string_view name, std::initializer_list<Field> fields) {
    const Type* type = context.types.newStruct(context.names.intern(name), {});
    for (const Field& field : fields)
        type->structure->members.push(context.arena, {.name = context.names.intern(field.name),
                                                      .type = context.types.scalarOrVector(field.kind, field.size)});
    return type;
}

const Type* streamType(const Instance& instance) {
    Context& context = instance.context;
    if (!instance.matches("T", 1, "a vertex type"))
        return instance.error();
    const Type* vertex = requireComplete(context, instance.arguments[0].type, instance.loc);
    const Type*& type = madeBefore(instance, vertex);
    if (!type) {
        Type description = *builtinStruct(context, instance.row.name, {{"@stream", 1, ScalarKind::Uint}});
        description.variant = instance.row.variant;
        description.element = vertex;
        type = context.types.intern(description);
    }
    return type;
}

const Type* rayQueryType(const Instance& instance) {
    const auto flags = instance.matches("vv", 1, "ray flags") ? instance.integer(0, 0) : std::nullopt;
    if (!flags)
        return instance.error();
    return instance.context.types.intern({.kind = TypeKind::RayQuery, .count = static_cast<uint32_t>(*flags)});
}

const Type* pointerType(const Instance& instance) {
    const auto alignment = instance.matches("Tv", 1, "a type and an alignment") ? instance.integer(1, 0) : std::nullopt;
    if (!alignment)
        return instance.error();
    if (*alignment != 0 && (*alignment > INT32_MAX || !std::has_single_bit(static_cast<uint64_t>(*alignment))))
        return instance.wrongValue("alignment", "a power of two");
    const Type* pointee = instance.arguments[0].type;
    if (pointee->isVoid() || pointee->containsOpaque())
        return instance.wrongElement("plain data");
    return instance.context.types.reference(pointee, static_cast<uint32_t>(*alignment));
}

const Type* triangleAttributesType(Context& context) {
    const Type*& type = context.api->triangleAttributes;
    return type ? type : type = builtinStruct(context, "BuiltInTriangleIntersectionAttributes", {{"barycentrics", 2}});
}

} // namespace

ApiNameKind classifyObjectType(const Context& context, std::string_view name, bool isInVk) {
    const TypeRow* row = findType(context, name, isInVk);
    if (!row)
        return ApiNameKind::None;
    const bool isPlain = row->family == Family::Sampler || row->family == Family::AccelerationStructure ||
                         row->family == Family::RayDesc || row->family == Family::TriangleAttributes;
    return isPlain || isByteAddress(*row) ? ApiNameKind::Type : ApiNameKind::TypeTemplate;
}

const Type* objectType(Context& context, const ApiName& name, TemplateArguments arguments) {
    if (hasError(arguments))
        return context.types.error();
    const TypeRow& row = *findType(context, name.name.text(), name.isInVk);
    const Instance instance{context, row, arguments, name.loc, name.majorness};
    switch (row.family) {
    case Family::Image: return imageType(instance);
    case Family::Sampler: return context.types.sampler(row.variant != 0);
    case Family::Buffer: return bufferType(instance);
    case Family::Patch: return patchType(instance);
    case Family::Stream: return streamType(instance);
    case Family::AccelerationStructure: return context.types.simple(TypeKind::AccelerationStructure);
    case Family::RayQuery: return rayQueryType(instance);
    case Family::RayDesc: return rayDescType(context);
    case Family::TriangleAttributes: return triangleAttributesType(context);
    case Family::Pointer: return pointerType(instance);
    case Family::InlineSpirv: return inlineSpirvType(context, name, arguments);
    case Family::Unsupported: break;
    }
    context.diagnostics.report(UnsupportedObjectType, name.loc, row.name, row.needs);
    return context.types.error();
}

bool isResource(const Type* type) {
    return type->isImage() || type->kind == TypeKind::Sampler || type->kind == TypeKind::Buffer ||
           type->kind == TypeKind::AccelerationStructure;
}

bool isWritableResource(const Type* type) {
    return (type->isImage() && type->image.usage == ImageUsage::Storage) ||
           isBuffer(type, BufferKind::RWStructured, BufferKind::Consume) ||
           isBuffer(type, BufferKind::RWByteAddress, BufferKind::RasterOrderedByteAddress);
}

bool isRasterOrdered(const Type* type) {
    if (type->kind != TypeKind::Buffer)
        return type->image.isRasterOrdered;
    return type->bufferKind() == BufferKind::RasterOrderedStructured ||
           type->bufferKind() == BufferKind::RasterOrderedByteAddress;
}

const Type* frontEndType(Context& context, ObjectVariant variant, std::string_view spelling) {
    const Type*& type = context.api->objectTypes[uint64_t{UINT32_MAX} << 32 | uint8_t(variant)];
    if (!type) {
        Structure* named = context.arena.make<Structure>(context.names.intern(spelling));
        type = context.types.intern({.kind = TypeKind::Object, .variant = uint8_t(variant), .structure = named});
    }
    return type;
}

const Type* rayDescType(Context& context) {
    const Type*& type = context.api->rayDesc;
    if (!type)
        type = builtinStruct(context, "RayDesc", {{"Origin", 3}, {"TMin", 1}, {"Direction", 3}, {"TMax", 1}});
    return type;
}

const Type* withImageInfo(Context& context, const Type* image, ImageInfo info, ObjectVariant variant) {
    Type description = *image;
    description.image = info;
    description.variant = static_cast<uint8_t>(variant);
    return context.types.intern(description);
}

const Type* plainImageType(Context& context, const Type* image) {
    ImageInfo info = image->image;
    info.usage = ImageUsage::Texture;
    return withImageInfo(context, image, info, ObjectVariant::None);
}

Majorness defaultMajorness(const Context& context) {
    return majornessOf(context.hlsl.rowMajor ? Modifier::RowMajor : Modifier::ColumnMajor);
}

const Type* newBlock(Context& context, std::string_view name, SourceLoc loc) {
    const std::string prefix = context.hlsl.names == HlslConvention::Dxc ? "type." : "";
    const Type* block = context.types.newStruct(context.names.intern(prefix + std::string(name)), loc);
    block->structure->isBlock = true;
    return block;
}

const Type* blockLike(Context& context, const Type* contents, std::string_view name, BufferKind kind) {
    const Type* block = newBlock(context, name, contents->structure->loc);
    for (Member member : contents->members()) {
        qualifyBlockMember(context, member, kind);
        block->structure->members.push(context.arena, member);
    }
    return block;
}

void qualifyBlockMember(const Context& context, Member& member, BufferKind kind) {
    Qualifiers& qualifiers = member.qualifiers;
    qualifiers.storage = kind == BufferKind::Constant ? Storage::Uniform : Storage::Buffer;
    qualifiers.layout.packing = hlslPacking(kind, context.hlsl.bufferLayout);
    if (qualifiers.layout.majorness == Majorness::None)
        qualifiers.layout.majorness = defaultMajorness(context);
    if (kind == BufferKind::Texture || kind == BufferKind::Structured || kind == BufferKind::ByteAddress)
        qualifiers.flags.add(Qualifier::ReadOnly);
}

const Type* blockOf(Context& context, const Type* buffer) { return context.api->blocks.at(buffer); }

} // namespace kiln::front::hlsl
