// The system-value semantics, and what each is at each point of the pipeline.
#pragma once

#include "Ast/StageLayout.h"
#include "Check/Lookup.h"
#include "Types/Qualifiers.h"
#include "Types/ScalarKind.h"

#include <string_view>

namespace kiln::front::hlsl {

/// A place where values enter or leave a stage; Direct3D's signature points.
enum class Point : uint8_t {
    VertexIn,
    HullIn, ///< of the patch constant function too
    HullControlPointIn,
    DomainIn,
    DomainControlPointIn,
    GeometryIn,
    GeometryVertexIn,
    PixelIn,
    ComputeIn,
    MeshIn, ///< of amplification shaders too
    VertexOut,
    HullControlPointOut,
    PatchConstantOut,
    DomainOut,
    GeometryOut,
    PixelOut,
    MeshVertexOut,
    MeshPrimitiveOut,
};
using Points = ir::Flags<Point>;

constexpr bool isOutput(Point point) { return point >= Point::VertexOut; }
/// "a vertex shader's input".
std::string_view describe(Point point);
/// Whether there are variables with a location at that point.
bool hasLocations(Point point);

struct SystemValue {
    /// An array to which every declaration with the semantic contributes: clip and cull distances.
    static constexpr uint8_t gathered = UINT8_MAX;

    std::string_view name;
    ir::Builtin builtin;
    Points asBuiltin;
    Points asVariable; ///< where it is passed on like any user's semantic
    ir::ScalarKind scalar;
    uint8_t components = 1;
    uint8_t arraySize = 0; ///< if SPIR-V has it as an array of scalars
    ir::DepthLayout depth = ir::DepthLayout::Any;
};

struct SystemValueUse {
    bool isAllowed = true;
    const SystemValue* builtin = nullptr; ///< null for a variable with a location
};

/// `name` is a semantic without its index.
SystemValueUse findSystemValue(std::string_view name, Point point);
/// Considers the system values that are allowed at that point.
void considerSystemValues(SpellingGuess& guess, Point point);

/// The argument of [[vk::builtin]]; null if unknown.
const SystemValue* findVkBuiltin(std::string_view name);
/// What a semantic of Direct3D 9 means there today; any other as it is.
std::string_view modernSemantic(std::string_view name, Point point);
/// A mesh shader's `indices`, of primitives with that many vertices.
const SystemValue& primitiveIndices(uint32_t vertices);

} // namespace kiln::front::hlsl
