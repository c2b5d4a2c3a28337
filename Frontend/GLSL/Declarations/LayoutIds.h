#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

/// One identifier of `layout(...)` (GLSL 4.60 section 4.4).
struct LayoutId {
    enum class Kind : uint8_t {
        // These qualify a variable or block. `value` is the enumerator, or for Field the greatest value.
        Packing,
        Majorness,
        Flag,
        Decoration,
        Field,
        DecorationWithValue,
        // These describe the stage. `value` is the enumerator, the execution mode, the bit or the axis.
        Vertices,
        Primitives,
        Invocations,
        LocalSize,
        LocalSizeId,
        ShadingRate,
        Views,
        Primitive,
        Spacing,
        Order,
        Mode,
        Interlock,
        Derivatives,
        Blend,
        PrimitiveCulling,
        // These are stage requests too, but go on the redeclaration of a builtin.
        FragCoordMode,
        DepthMode,
    };

    std::string_view name;
    Kind kind;
    uint32_t value;
    Gate gate;
    uint32_t ir::Layout::* field = nullptr;

    constexpr bool takesValue() const { return kind >= Kind::Field && kind <= Kind::Views; }
    constexpr bool describesStage() const { return kind >= Kind::Vertices; }
};

void readLayout(Context& context, Declared& declared, Syntax layout);

/// `layout(...) in;`: applies the stage requests.
void applyStageRequests(Context& context, const Declared& declared);

} // namespace kiln::front::glsl
