#pragma once

#include "Spirv/Spirv.h"
#include "Types/ScalarKind.h"

#include <string_view>

namespace kiln::ir {

struct ImageFormatInfo {
    std::string_view name; ///< GLSL's
    spv::ImageFormat format;
    ScalarKind texel;
    bool isInEs;
};

/// In SPIR-V's order, without Unknown.
inline constexpr ImageFormatInfo imageFormats[] = {
    {"rgba32f", spv::ImageFormat::Rgba32f, ScalarKind::Float, true},
    {"rgba16f", spv::ImageFormat::Rgba16f, ScalarKind::Float, true},
    {"r32f", spv::ImageFormat::R32f, ScalarKind::Float, true},
    {"rgba8", spv::ImageFormat::Rgba8, ScalarKind::Float, true},
    {"rgba8_snorm", spv::ImageFormat::Rgba8Snorm, ScalarKind::Float, true},
    {"rg32f", spv::ImageFormat::Rg32f, ScalarKind::Float, false},
    {"rg16f", spv::ImageFormat::Rg16f, ScalarKind::Float, false},
    {"r11f_g11f_b10f", spv::ImageFormat::R11fG11fB10f, ScalarKind::Float, false},
    {"r16f", spv::ImageFormat::R16f, ScalarKind::Float, false},
    {"rgba16", spv::ImageFormat::Rgba16, ScalarKind::Float, false},
    {"rgb10_a2", spv::ImageFormat::Rgb10A2, ScalarKind::Float, false},
    {"rg16", spv::ImageFormat::Rg16, ScalarKind::Float, false},
    {"rg8", spv::ImageFormat::Rg8, ScalarKind::Float, false},
    {"r16", spv::ImageFormat::R16, ScalarKind::Float, false},
    {"r8", spv::ImageFormat::R8, ScalarKind::Float, false},
    {"rgba16_snorm", spv::ImageFormat::Rgba16Snorm, ScalarKind::Float, false},
    {"rg16_snorm", spv::ImageFormat::Rg16Snorm, ScalarKind::Float, false},
    {"rg8_snorm", spv::ImageFormat::Rg8Snorm, ScalarKind::Float, false},
    {"r16_snorm", spv::ImageFormat::R16Snorm, ScalarKind::Float, false},
    {"r8_snorm", spv::ImageFormat::R8Snorm, ScalarKind::Float, false},
    {"rgba32i", spv::ImageFormat::Rgba32i, ScalarKind::Int, true},
    {"rgba16i", spv::ImageFormat::Rgba16i, ScalarKind::Int, true},
    {"rgba8i", spv::ImageFormat::Rgba8i, ScalarKind::Int, true},
    {"r32i", spv::ImageFormat::R32i, ScalarKind::Int, true},
    {"rg32i", spv::ImageFormat::Rg32i, ScalarKind::Int, false},
    {"rg16i", spv::ImageFormat::Rg16i, ScalarKind::Int, false},
    {"rg8i", spv::ImageFormat::Rg8i, ScalarKind::Int, false},
    {"r16i", spv::ImageFormat::R16i, ScalarKind::Int, false},
    {"r8i", spv::ImageFormat::R8i, ScalarKind::Int, false},
    {"rgba32ui", spv::ImageFormat::Rgba32ui, ScalarKind::Uint, true},
    {"rgba16ui", spv::ImageFormat::Rgba16ui, ScalarKind::Uint, true},
    {"rgba8ui", spv::ImageFormat::Rgba8ui, ScalarKind::Uint, true},
    {"r32ui", spv::ImageFormat::R32ui, ScalarKind::Uint, true},
    {"rgb10_a2ui", spv::ImageFormat::Rgb10a2ui, ScalarKind::Uint, false},
    {"rg32ui", spv::ImageFormat::Rg32ui, ScalarKind::Uint, false},
    {"rg16ui", spv::ImageFormat::Rg16ui, ScalarKind::Uint, false},
    {"rg8ui", spv::ImageFormat::Rg8ui, ScalarKind::Uint, false},
    {"r16ui", spv::ImageFormat::R16ui, ScalarKind::Uint, false},
    {"r8ui", spv::ImageFormat::R8ui, ScalarKind::Uint, false},
    {"r64ui", spv::ImageFormat::R64ui, ScalarKind::Uint64, true},
    {"r64i", spv::ImageFormat::R64i, ScalarKind::Int64, true},
};

constexpr const ImageFormatInfo& infoOf(spv::ImageFormat format) {
    return imageFormats[static_cast<size_t>(format) - 1];
}

} // namespace kiln::ir
