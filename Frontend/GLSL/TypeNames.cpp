// The names of the builtin types, taken apart rather than listed (GLSL 4.60 section 4.1).
#include "GLSL/Extensions/TypeGates.h"
#include "GLSL/Words.h"

namespace kiln::front::glsl {
namespace {

using enum Extension;
using ir::ImageDim;
using ir::ImageUsage;
using ir::ParameterizedKind;
using ir::ScalarKind;
using ir::TypeKind;

constexpr Gate vulkan = always.onlyFor(Client::Vulkan);

bool consume(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    if (found)
        text.remove_prefix(prefix.size());
    return found;
}

struct ScalarName {
    std::string_view name;
    std::string_view prefix; ///< of "vec" and "mat"
    ScalarKind kind;
    Gate gate;
    bool hasMatrices = false;
};

constexpr ScalarName scalarNames[] = {
    {"float", "", ScalarKind::Float, always, true},
    {"int", "i", ScalarKind::Int, always},
    {"uint", "u", ScalarKind::Uint, gates::unsignedIntegers},
    {"bool", "b", ScalarKind::Bool, always},
    {"double", "d", ScalarKind::Double, gates::doubles, true},
    {"float16_t", "f16", ScalarKind::Float16, gates::float16Storage, true},
    {"float32_t", "f32", ScalarKind::Float, gates::float32, true},
    {"float64_t", "f64", ScalarKind::Double, gates::float64, true},
    {"int8_t", "i8", ScalarKind::Int8, gates::int8Storage},
    {"uint8_t", "u8", ScalarKind::Uint8, gates::int8Storage},
    {"int16_t", "i16", ScalarKind::Int16, gates::int16Storage},
    {"uint16_t", "u16", ScalarKind::Uint16, gates::int16Storage},
    {"int32_t", "i32", ScalarKind::Int, gates::int32},
    {"uint32_t", "u32", ScalarKind::Uint, gates::int32},
    {"int64_t", "i64", ScalarKind::Int64, gates::int64},
    {"uint64_t", "u64", ScalarKind::Uint64, gates::int64},
    {"bfloat16_t", "bf16", ScalarKind::BFloat16, with({EXT_bfloat16})},
    {"floate5m2_t", "fe5m2", ScalarKind::FloatE5M2, with({EXT_float_e5m2})},
    {"floate4m3_t", "fe4m3", ScalarKind::FloatE4M3, with({EXT_float_e4m3})},
};

struct OtherName {
    std::string_view name;
    TypeKind kind;
    Gate gate;
    ParameterizedKind variant{};
    ScalarKind scalar = ScalarKind::None;
};

constexpr Gate accelerationStructures = with({EXT_ray_tracing, EXT_ray_query, NV_displacement_micromap}, 460, never);
constexpr Gate integerMatricesNV = with({NV_integer_cooperative_matrix});

constexpr OtherName otherNames[] = {
    {"void", TypeKind::Void, always},
    {"atomic_uint", TypeKind::AtomicCounter, since(420, 310).orWith({ARB_shader_atomic_counters}, 0, never)},
    {"accelerationStructureEXT", TypeKind::AccelerationStructure, accelerationStructures},
    {"accelerationStructureNV", TypeKind::AccelerationStructure, with({NV_ray_tracing}, 460, never)},
    {"rayQueryEXT", TypeKind::RayQuery, with({EXT_ray_query}, 460, never)},
    {"hitObjectEXT", TypeKind::HitObject, with({EXT_shader_invocation_reorder}, 460, never)},
    {"hitObjectNV", TypeKind::HitObject, with({NV_shader_invocation_reorder}, 460, never)},
    {"coopmat", TypeKind::Parameterized, with({KHR_cooperative_matrix}), ParameterizedKind::CooperativeMatrix},
    {"fcoopmatNV", TypeKind::Parameterized, with({NV_cooperative_matrix}), ParameterizedKind::CooperativeMatrixNV,
     ScalarKind::Float},
    {"icoopmatNV", TypeKind::Parameterized, integerMatricesNV, ParameterizedKind::CooperativeMatrixNV, ScalarKind::Int},
    {"ucoopmatNV", TypeKind::Parameterized, integerMatricesNV, ParameterizedKind::CooperativeMatrixNV,
     ScalarKind::Uint},
    {"coopvecNV", TypeKind::Parameterized, with({NV_cooperative_vector}), ParameterizedKind::CooperativeVector},
    {"tensorLayoutNV", TypeKind::Parameterized, with({NV_cooperative_matrix2}), ParameterizedKind::TensorLayout},
    {"tensorViewNV", TypeKind::Parameterized, with({NV_cooperative_matrix2}), ParameterizedKind::TensorView},
    {"tensorARM", TypeKind::Parameterized, with({ARM_tensors}), ParameterizedKind::Tensor},
    {"vector", TypeKind::Parameterized, with({EXT_long_vector}), ParameterizedKind::LongVector},
};

bool isSize(char digit) { return digit >= '2' && digit <= '4'; }

TypeName basicName(const ScalarName& scalar, const ir::Type* type, bool isSquareShorthand) {
    TypeName name{*type, scalar.gate, nowhere};
    if (scalar.prefix == "d")
        name.reserved = type->isMatrix() ? since(never, 300) : always;
    else if (type->isMatrix() && scalar.prefix.empty() && !isSquareShorthand)
        name.gate = since(120, 300);
    else if (type->isMatrix() && scalar.kind == ScalarKind::Float16)
        name = {*type, gates::float16Arithmetic, scalar.gate};
    return name;
}

/// vec3, i16vec2, mat4, dmat2x3.
std::optional<TypeName> findVectorOrMatrix(ir::TypeTable& types, std::string_view text) {
    if (text.size() < 4 || !isSize(text.back()))
        return std::nullopt;
    const bool hasTwoSizes = text.size() >= 6 && text[text.size() - 2] == 'x' && isSize(text[text.size() - 3]);
    const auto last = static_cast<uint32_t>(text.back() - '0');
    const auto first = hasTwoSizes ? static_cast<uint32_t>(text[text.size() - 3] - '0') : last;
    text.remove_suffix(hasTwoSizes ? 3 : 1);
    const bool isMatrix = text.ends_with("mat");
    if (!isMatrix && (hasTwoSizes || !text.ends_with("vec")))
        return std::nullopt;
    text.remove_suffix(3);
    for (const ScalarName& scalar : scalarNames)
        if (scalar.prefix == text && (!isMatrix || scalar.hasMatrices))
            return basicName(scalar,
                             isMatrix ? types.matrix(scalar.kind, first, last) : types.vector(scalar.kind, last),
                             !hasTwoSizes);
    return std::nullopt;
}

/// "2DMSArray", "CubeShadow". False if no image has that shape.
bool readShape(std::string_view text, ir::ImageInfo& info) {
    constexpr std::pair<std::string_view, ImageDim> dims[] = {{"2DRect", ImageDim::Rect}, {"1D", ImageDim::Dim1D},
                                                              {"2D", ImageDim::Dim2D},    {"3D", ImageDim::Dim3D},
                                                              {"Cube", ImageDim::Cube},   {"Buffer", ImageDim::Buffer}};
    const auto* dim = std::ranges::find_if(dims, [&](const auto& each) { return text.starts_with(each.first); });
    if (dim == std::end(dims))
        return false;
    text.remove_prefix(dim->first.size());
    info.dim = dim->second;
    info.isMultisampled = info.dim == ImageDim::Dim2D && consume(text, "MS");
    const bool isFlat = info.dim != ImageDim::Dim3D && info.dim != ImageDim::Buffer;
    info.isArrayed = isFlat && info.dim != ImageDim::Rect && consume(text, "Array");
    info.isShadow = isFlat && !info.isMultisampled && info.usage == ImageUsage::Combined && consume(text, "Shadow");
    return text.empty();
}

constexpr Gate cubeArrays = since(400, 320).orWith({ARB_texture_cube_map_array, EXT_texture_cube_map_array,
                                                    OES_texture_cube_map_array, ARB_gpu_shader5, NV_gpu_shader5},
                                                   130, 310);
constexpr Gate bufferTextures = since(140, 320).orWith({EXT_texture_buffer, OES_texture_buffer}, never, 310);

void gateCombinedSampler(TypeName& name, const ir::ImageInfo& info, bool isFloat) {
    const Gate fromEs300 = since(never, 300);
    if (info.dim == ImageDim::Cube && info.isArrayed) {
        name = {name.description, cubeArrays, always};
    } else if (info.dim == ImageDim::Buffer) {
        name = {name.description, bufferTextures, since(isFloat ? 130 : 140, 300)};
    } else if (info.dim == ImageDim::Rect) {
        name = {name.description, since(140, never).orWith({ARB_texture_rectangle}, isFloat ? 0 : 130, never),
                isFloat ? always : fromEs300};
    } else if (info.isMultisampled) {
        const Gate desktop = since(150, info.isArrayed ? 320 : 310).orWith({ARB_texture_multisample}, 140, never);
        name = {name.description, desktop.orWith({OES_texture_storage_multisample_2d_array}, never, 310), fromEs300};
    } else if (info.dim == ImageDim::Dim1D) {
        const bool isOriginal = isFloat && !info.isArrayed;
        name = {name.description, since(isOriginal ? 110 : 130, never), isOriginal ? always : fromEs300};
    } else if (!isFloat || info.isArrayed || (info.dim == ImageDim::Cube && info.isShadow)) {
        name.gate = since(130, 300);
    } else if (info.isShadow || info.dim == ImageDim::Dim3D) {
        name = {name.description, since(110, 300).orWith({info.isShadow ? EXT_shadow_samplers : OES_texture_3D}),
                always};
    }
    if (isFloat && info.isArrayed && !info.isMultisampled && info.dim != ImageDim::Cube)
        name.gate = name.gate.orWith({EXT_texture_array}, 0, never);
}

void gateStorageImage(TypeName& name, const ir::ImageInfo& info) {
    const bool isCubeArray = info.dim == ImageDim::Cube && info.isArrayed;
    const bool isInEs = !info.isMultisampled && info.dim != ImageDim::Dim1D && info.dim != ImageDim::Rect;
    const bool isLateInEs = isCubeArray || info.dim == ImageDim::Buffer;
    name.gate = since(420, !isInEs ? never : isLateInEs ? 320 : 310).orWith({ARB_shader_image_load_store}, 0, never);
    if (isCubeArray)
        name.gate = name.gate.orWith({EXT_texture_cube_map_array, OES_texture_cube_map_array}, never, 310);
    else if (isLateInEs)
        name.gate = name.gate.orWith({EXT_texture_buffer, OES_texture_buffer}, never, 310);
    name.reserved = isCubeArray || info.isMultisampled ? since(never, 310) : since(130, 300);
}

TypeName imageName(ir::TypeTable& types, ScalarKind texel, ir::ImageInfo info, Gate gate) {
    return {*types.image(types.scalar(texel), info), gate, nowhere};
}

std::optional<TypeName> findSpecialSampler(ir::TypeTable& types, std::string_view text) {
    if (text == "sampler" || text == "samplerShadow")
        return TypeName{*types.sampler(text != "sampler"), vulkan, nowhere};
    if (text == "samplerExternalOES")
        return imageName(types, ScalarKind::Float, {.usage = ImageUsage::Combined, .isExternal = true},
                         with({OES_EGL_image_external, OES_EGL_image_external_essl3}));
    if (text == "__samplerExternal2DY2YEXT")
        return imageName(types, ScalarKind::Float, {.usage = ImageUsage::Combined, .isYuv = true},
                         with({EXT_YUV_target}));
    return std::nullopt;
}

std::optional<TypeName> findImageOf(ir::TypeTable& types, ScalarKind texel, std::string_view text) {
    ir::ImageInfo info;
    if (text == "subpassInput" || text == "subpassInputMS")
        return imageName(types, texel, {.usage = ImageUsage::SubpassInput, .isMultisampled = text.back() == 'S'},
                         vulkan);
    if (text == "attachmentEXT")
        return imageName(types, texel, {.usage = ImageUsage::Attachment}, with({EXT_shader_tile_image}));
    if (consume(text, "sampler"))
        info.usage = ImageUsage::Combined;
    else if (consume(text, "image"))
        info.usage = ImageUsage::Storage;
    else if (!consume(text, "texture"))
        return std::nullopt;
    if (!readShape(text, info) || (info.isShadow && !ir::isFloat(texel)))
        return std::nullopt;
    TypeName name = imageName(types, texel, info, info.usage == ImageUsage::Texture ? vulkan : always);
    if (info.usage == ImageUsage::Combined)
        gateCombinedSampler(name, info, texel == ScalarKind::Float);
    else if (info.usage == ImageUsage::Storage)
        gateStorageImage(name, info);
    return name;
}

std::optional<TypeName> findImage(ir::TypeTable& types, std::string_view text) {
    if (text.size() < 7)
        return std::nullopt;
    if (std::optional<TypeName> name = findSpecialSampler(types, text))
        return name;
    for (const ScalarKind texel : {ScalarKind::Float, ScalarKind::Int, ScalarKind::Uint, ScalarKind::Float16,
                                   ScalarKind::Int64, ScalarKind::Uint64}) {
        std::string_view rest = text;
        if (!consume(rest, ir::traitsOf(texel).glslPrefix))
            continue;
        std::optional<TypeName> name = findImageOf(types, texel, rest);
        if (!name)
            continue;
        if (ir::bitsOf(texel) == 16)
            return TypeName{name->description, with({AMD_gpu_shader_half_float_fetch}), nowhere};
        if (ir::bitsOf(texel) == 32)
            return name;
        if (rest.starts_with("image"))
            return TypeName{name->description, with({EXT_shader_image_int64}), nowhere};
    }
    return std::nullopt;
}

} // namespace

std::optional<TypeName> findTypeName(ir::TypeTable& types, std::string_view text) {
    if (std::optional<TypeName> name = findVectorOrMatrix(types, text))
        return name;
    for (const ScalarName& scalar : scalarNames)
        if (scalar.name == text)
            return basicName(scalar, types.scalar(scalar.kind), false);
    for (const OtherName& other : otherNames)
        if (other.name == text)
            return TypeName{
                {.kind = other.kind, .scalar = other.scalar, .variant = static_cast<uint8_t>(other.variant)},
                other.gate,
                other.kind == TypeKind::AtomicCounter ? since(never, 300) : nowhere};
    return findImage(types, text);
}

const ir::Type* builtinType(ir::TypeTable& types, const TypeName& name) {
    const ir::Type& type = name.description;
    switch (type.kind) {
    case TypeKind::Void: return types.voidType();
    case TypeKind::Scalar:
    case TypeKind::Vector: return types.scalarOrVector(type.scalar, type.count);
    case TypeKind::Matrix: return types.matrix(type.scalar, type.count, type.element->count);
    default: return types.intern(type);
    }
}

} // namespace kiln::front::glsl
