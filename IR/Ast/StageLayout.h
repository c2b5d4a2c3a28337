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
    /// Every mode that the fields above don't express: OriginUpperLeft, PointMode, DepthReplacing, Xfb...
    ArenaList<ExecutionMode> modes;

    bool has(spv::ExecutionMode wanted) const {
        return std::any_of(modes.begin(), modes.end(),
                           [wanted](const ExecutionMode& each) { return each.mode == wanted; });
    }
};

} // namespace kiln::ir
