#pragma once

#include "Ast/Expr.h"

namespace kiln::ir {

enum class Primitive : uint8_t {
    None,
    Points,
    Lines,
    LinesAdjacency,
    LineStrip,
    Triangles,
    TrianglesAdjacency,
    TriangleStrip,
    Quads,
    Isolines
};
enum class VertexSpacing : uint8_t { None, Equal, FractionalEven, FractionalOdd };
enum class VertexOrder : uint8_t { None, Clockwise, CounterClockwise };

enum class DepthLayout : uint8_t { None, Any, Greater, Less, Unchanged };

/// By their bits in StageLayout::blendEquations.
// clang-format off
inline constexpr std::string_view blendEquationNames[] = {
    "blend_support_multiply", "blend_support_screen", "blend_support_overlay", "blend_support_darken",
    "blend_support_lighten", "blend_support_colordodge", "blend_support_colorburn", "blend_support_hardlight",
    "blend_support_softlight", "blend_support_difference", "blend_support_exclusion", "blend_support_hsl_hue",
    "blend_support_hsl_saturation", "blend_support_hsl_color", "blend_support_hsl_luminosity",
    "blend_support_all_equations"};
// clang-format on

/// A transform feedback buffer, in bytes.
struct FeedbackBuffer {
    uint32_t stride = Layout::unset; ///< as declared; linking supplies the rest
    uint32_t extent = 0;             ///< of what is captured
    uint32_t alignment = 1;          ///< the size of the widest component
};

struct ExecutionMode {
    spv::ExecutionMode mode;
    std::span<Expr*> operands{}; ///< constants, or specialization constants if `takesIds`
    bool takesIds = false;
};

/// What a shader says of its stage as a whole: GLSL's `layout(...) in;`, HLSL's entry point attributes.
struct StageLayout {
    static constexpr uint32_t unset = UINT32_MAX;

    uint32_t invocations = unset;
    uint32_t vertices = unset; ///< of an output patch, or the most that are emitted
    uint32_t primitives = unset;
    Primitive inputPrimitive = Primitive::None;
    Primitive outputPrimitive = Primitive::None;
    VertexSpacing spacing = VertexSpacing::None;
    VertexOrder order = VertexOrder::None;
    std::array<uint32_t, 3> localSize{unset, unset, unset};
    std::array<uint32_t, 3> localSizeIds{unset, unset, unset};
    std::array<Expr*, 3> localSizeExpressions{}; ///< HLSL: a `numthreads` argument made of specialization constants
    uint32_t blendEquations = 0;
    uint32_t views = unset;
    DepthLayout depth = DepthLayout::None; ///< GLSL's declaration; linking adds the mode
    ArenaList<FeedbackBuffer> feedbackBuffers;
    /// Every mode that the fields above don't express: OriginUpperLeft, PointMode, DepthReplacing, Xfb...
    ArenaList<ExecutionMode> modes;

    bool has(spv::ExecutionMode wanted) const {
        return std::any_of(modes.begin(), modes.end(),
                           [wanted](const ExecutionMode& each) { return each.mode == wanted; });
    }
};

} // namespace kiln::ir
