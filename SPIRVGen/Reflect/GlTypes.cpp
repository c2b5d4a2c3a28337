// The tokens of the OpenGL 4.6 specification's table 7.3, and of the extensions for other widths.
#include "Reflect/GlTypes.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using ir::ImageDim;
using ir::ScalarKind;

/// Tokens for growing sizes follow each other.
struct NumericTokens {
    ScalarKind kind;
    uint16_t scalar, vector2, matrix2, matrix2x3;
};

constexpr NumericTokens numericTokens[] = {
    {ScalarKind::Float, 0x1406, 0x8B50, 0x8B5A, 0x8B65},
    {ScalarKind::Double, 0x140A, 0x8FFC, 0x8F46, 0x8F49},
    {ScalarKind::Float16, 0x8FF8, 0x8FF9, 0x91C5, 0x91C8},
    {ScalarKind::Int, 0x1404, 0x8B53},
    {ScalarKind::Uint, 0x1405, 0x8DC6},
    {ScalarKind::Bool, 0x8B56, 0x8B57},
    {ScalarKind::Int64, 0x140E, 0x8FE9},
    {ScalarKind::Uint64, 0x140F, 0x8FF5},
    {ScalarKind::Int16, 0x8FE4, 0x8FE5},
    {ScalarKind::Uint16, 0x8FF0, 0x8FF1},
    {ScalarKind::Int8, 0x8FE0, 0x8FE1},
    {ScalarKind::Uint8, 0x8FEC, 0x8FED},
};

struct SamplerTokens {
    ImageDim dim;
    bool isArrayed, isMultisampled;
    uint16_t byClass[3]; ///< Indexed by ScalarClass.
    uint16_t shadow;
};

// In the order of the image tokens.
constexpr SamplerTokens samplerTokens[] = {
    {ImageDim::Dim1D, false, false, {0x8B5D, 0x8DC9, 0x8DD1}, 0x8B61},
    {ImageDim::Dim2D, false, false, {0x8B5E, 0x8DCA, 0x8DD2}, 0x8B62},
    {ImageDim::Dim3D, false, false, {0x8B5F, 0x8DCB, 0x8DD3}},
    {ImageDim::Rect, false, false, {0x8B63, 0x8DCD, 0x8DD5}, 0x8B64},
    {ImageDim::Cube, false, false, {0x8B60, 0x8DCC, 0x8DD4}, 0x8DC5},
    {ImageDim::Buffer, false, false, {0x8DC2, 0x8DD0, 0x8DD8}},
    {ImageDim::Dim1D, true, false, {0x8DC0, 0x8DCE, 0x8DD6}, 0x8DC3},
    {ImageDim::Dim2D, true, false, {0x8DC1, 0x8DCF, 0x8DD7}, 0x8DC4},
    {ImageDim::Cube, true, false, {0x900C, 0x900E, 0x900F}, 0x900D},
    {ImageDim::Dim2D, false, true, {0x9108, 0x9109, 0x910A}},
    {ImageDim::Dim2D, true, true, {0x910B, 0x910C, 0x910D}},
};
constexpr uint32_t firstImageToken = 0x904C;
constexpr uint32_t atomicCounterToken = 0x92DB;

uint32_t numericToken(const ir::Type& type) {
    const auto* tokens = std::ranges::find(numericTokens, ir::traitsOf(type.scalar).lowered, &NumericTokens::kind);
    if (tokens == std::end(numericTokens))
        return 0;
    const uint32_t columns = type.count, rows = type.isMatrix() ? type.element->count : 1;
    if (columns == 1 || rows == 1)
        return columns == rows ? tokens->scalar : tokens->vector2 + columns * rows - 2;
    if (tokens->matrix2 == 0)
        return 0;
    if (columns == rows)
        return tokens->matrix2 + columns - 2;
    return tokens->matrix2x3 + 2 * (columns - 2) + (rows - 2) - (rows > columns);
}

uint32_t imageToken(const ir::Type& type) {
    const ir::ImageInfo& image = type.image;
    const auto* tokens = std::ranges::find_if(samplerTokens, [&](const SamplerTokens& each) {
        return each.dim == image.dim && each.isArrayed == image.isArrayed &&
               each.isMultisampled == image.isMultisampled;
    });
    const auto scalarClass = static_cast<size_t>(ir::classOf(type.element->scalar));
    if (tokens == std::end(samplerTokens) || scalarClass >= std::size(tokens->byClass) ||
        image.usage > ir::ImageUsage::Storage)
        return 0;
    if (image.usage == ir::ImageUsage::Storage)
        return firstImageToken + static_cast<uint32_t>(scalarClass * std::size(samplerTokens)) +
               static_cast<uint32_t>(tokens - samplerTokens);
    return image.isShadow ? tokens->shadow : tokens->byClass[scalarClass];
}

} // namespace

uint32_t glTypeOf(const ir::Type* type) {
    type = type->withoutArrays();
    if (type->isBasic())
        return numericToken(*type);
    if (type->isImage())
        return imageToken(*type);
    return type->kind == ir::TypeKind::AtomicCounter ? atomicCounterToken : 0;
}

} // namespace kiln::spirv
