#include "HLSL/Objects/ImageFormats.h"

#include "HLSL/Context.h"
#include "HLSL/Objects/SortedTable.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

using enum spv::ImageFormat;

constexpr auto formats = sortedByName<ImageFormatRow>({
    {"unknown", Unknown, ScalarKind::None},
    {"rgba32f", Rgba32f, ScalarKind::Float},
    {"rgba16f", Rgba16f, ScalarKind::Float},
    {"r32f", R32f, ScalarKind::Float},
    {"rgba8", Rgba8, ScalarKind::Float},
    {"rgba8snorm", Rgba8Snorm, ScalarKind::Float},
    {"rg32f", Rg32f, ScalarKind::Float},
    {"rg16f", Rg16f, ScalarKind::Float},
    {"r11g11b10f", R11fG11fB10f, ScalarKind::Float},
    {"r16f", R16f, ScalarKind::Float},
    {"rgba16", Rgba16, ScalarKind::Float},
    {"rgb10a2", Rgb10A2, ScalarKind::Float},
    {"rg16", Rg16, ScalarKind::Float},
    {"rg8", Rg8, ScalarKind::Float},
    {"r16", R16, ScalarKind::Float},
    {"r8", R8, ScalarKind::Float},
    {"rgba16snorm", Rgba16Snorm, ScalarKind::Float},
    {"rg16snorm", Rg16Snorm, ScalarKind::Float},
    {"rg8snorm", Rg8Snorm, ScalarKind::Float},
    {"r16snorm", R16Snorm, ScalarKind::Float},
    {"r8snorm", R8Snorm, ScalarKind::Float},
    {"rgba32i", Rgba32i, ScalarKind::Int},
    {"rgba16i", Rgba16i, ScalarKind::Int},
    {"rgba8i", Rgba8i, ScalarKind::Int},
    {"r32i", R32i, ScalarKind::Int},
    {"rg32i", Rg32i, ScalarKind::Int},
    {"rg16i", Rg16i, ScalarKind::Int},
    {"rg8i", Rg8i, ScalarKind::Int},
    {"r16i", R16i, ScalarKind::Int},
    {"r8i", R8i, ScalarKind::Int},
    {"rgba32ui", Rgba32ui, ScalarKind::Uint},
    {"rgba16ui", Rgba16ui, ScalarKind::Uint},
    {"rgba8ui", Rgba8ui, ScalarKind::Uint},
    {"r32ui", R32ui, ScalarKind::Uint},
    {"rgb10a2ui", Rgb10a2ui, ScalarKind::Uint},
    {"rg32ui", Rg32ui, ScalarKind::Uint},
    {"rg16ui", Rg16ui, ScalarKind::Uint},
    {"rg8ui", Rg8ui, ScalarKind::Uint},
    {"r16ui", R16ui, ScalarKind::Uint},
    {"r8ui", R8ui, ScalarKind::Uint},
    {"r64i", R64i, ScalarKind::Int64},
    {"r64ui", R64ui, ScalarKind::Uint64},
});

/// By ScalarClass, then 32 or 16 bits, then one, two or four components.
constexpr spv::ImageFormat plainFormats[3][2][3] = {
    {{R32f, Rg32f, Rgba32f}, {R16f, Rg16f, Rgba16f}},
    {{R32i, Rg32i, Rgba32i}, {R16i, Rg16i, Rgba16i}},
    {{R32ui, Rg32ui, Rgba32ui}, {R16ui, Rg16ui, Rgba16ui}},
};

} // namespace

const ImageFormatRow* findImageFormat(std::string_view name) { return findRow(formats, name); }

spv::ImageFormat impliedFormat(const Context& context, const Type* texel) {
    const ScalarKind kind = texel->scalar == ScalarKind::Bool ? ScalarKind::Uint : texel->scalar;
    const bool isDxc = context.hlsl.bindings == HlslConvention::Dxc;
    if (context.options.code.unknownImageFormat || (isDxc && texel->count == 3))
        return Unknown;
    if (bitsOf(kind) == 64)
        return isFloat(kind) || texel->count != 1 ? Unknown : isSigned(kind) ? R64i : R64ui;
    const bool isNarrow = bitsOf(kind) == 16 || (isDxc && (traitsOf(kind).isRelaxed || kind == ScalarKind::Half));
    return plainFormats[static_cast<size_t>(classOf(kind))][isNarrow ? 1 : 0][std::min(texel->count, 3U) - 1];
}

} // namespace kiln::front::hlsl
