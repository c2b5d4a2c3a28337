#include "HLSL/Interface/SystemValues.h"

#include "HLSL/Interface/Attributes.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

using enum Point;
using enum ScalarKind;
using B = spv::BuiltIn;

constexpr Points nowhere{};
constexpr Points patchConstants{PatchConstantOut, DomainIn};
constexpr Points vertexInputs{HullControlPointIn, DomainControlPointIn, GeometryVertexIn};
constexpr Points lastVertexOutputs{VertexOut, DomainOut, GeometryOut};
constexpr Points betweenStages = vertexInputs | lastVertexOutputs | HullControlPointOut;
constexpr Points perVertex = betweenStages | MeshVertexOut;
constexpr Points beforeRasterizer = vertexInputs | patchConstants | Points{VertexIn, HullControlPointOut};
constexpr Points threadInputs{ComputeIn, MeshIn};
constexpr Points graphicsInputs{VertexIn, HullIn, DomainIn, GeometryIn, PixelIn, MeshIn};
constexpr Points perPrimitive = lastVertexOutputs | Points{MeshPrimitiveOut, PixelIn};

// clang-format off
constexpr SystemValue systemValues[] = {
    {"SV_Position", {B::Position, "Position"}, perVertex, patchConstants | VertexIn, Float, 4},
    {"SV_Position", {B::FragCoord, "FragCoord"}, PixelIn, nowhere, Float, 4},
    {"SV_Target", {Builtin::noId, nullptr}, nowhere, PixelOut, Float, 4},
    {"SV_DispatchThreadID", {B::GlobalInvocationId, "GlobalInvocationID"}, threadInputs, nowhere, Uint, 3},
    {"SV_GroupID", {B::WorkgroupId, "WorkGroupID"}, threadInputs, nowhere, Uint, 3},
    {"SV_GroupThreadID", {B::LocalInvocationId, "LocalInvocationID"}, threadInputs, nowhere, Uint, 3},
    {"SV_GroupIndex", {B::LocalInvocationIndex, "LocalInvocationIndex"}, threadInputs, nowhere, Uint},
    {"SV_VertexID", {B::VertexIndex, "VertexIndex"}, VertexIn, nowhere, Uint},
    {"SV_InstanceID", {B::InstanceIndex, "InstanceIndex"}, VertexIn, betweenStages | PixelIn, Uint},
    {"SV_StartVertexLocation", {B::BaseVertex, "BaseVertex"}, VertexIn, nowhere, Int},
    {"SV_StartInstanceLocation", {B::BaseInstance, "BaseInstance"}, VertexIn, nowhere, Uint},
    {"SV_ClipDistance", {B::ClipDistance, "ClipDistance"}, perVertex | PixelIn, patchConstants | VertexIn, Float, 1, SystemValue::gathered},
    {"SV_CullDistance", {B::CullDistance, "CullDistance"}, perVertex | PixelIn, patchConstants | VertexIn, Float, 1, SystemValue::gathered},
    {"SV_Depth", {B::FragDepth, "FragDepth"}, PixelOut, nowhere, Float},
    {"SV_DepthGreaterEqual", {B::FragDepth, "FragDepth"}, PixelOut, nowhere, Float, 1, 0, DepthLayout::Greater},
    {"SV_DepthLessEqual", {B::FragDepth, "FragDepth"}, PixelOut, nowhere, Float, 1, 0, DepthLayout::Less},
    {"SV_StencilRef", {B::FragStencilRefEXT, "FragStencilRef"}, PixelOut, nowhere, Uint},
    {"SV_IsFrontFace", {B::FrontFacing, "Face"}, PixelIn, GeometryOut, Bool},
    {"SV_SampleIndex", {B::SampleId, "SampleId"}, PixelIn, nowhere, Uint},
    {"SV_Coverage", {B::SampleMask, "SampleMaskIn"}, {PixelIn, PixelOut}, nowhere, Uint, 1, 1},
    {"SV_InnerCoverage", {B::FullyCoveredEXT, "FullyCovered"}, PixelIn, nowhere, Bool},
    {"SV_Barycentrics", {B::BaryCoordKHR, "BaryCoordKHR"}, PixelIn, nowhere, Float, 3},
    {"SV_PrimitiveID", {B::PrimitiveId, "PrimitiveID"}, {HullIn, DomainIn, GeometryIn, GeometryOut, PixelIn, MeshPrimitiveOut}, nowhere, Uint},
    {"SV_RenderTargetArrayIndex", {B::Layer, "Layer"}, perPrimitive, beforeRasterizer, Uint},
    {"SV_ViewportArrayIndex", {B::ViewportIndex, "ViewportIndex"}, perPrimitive, beforeRasterizer, Uint},
    {"SV_ViewID", {B::ViewIndex, "ViewIndex"}, graphicsInputs, nowhere, Uint},
    {"SV_ShadingRate", {B::ShadingRateKHR, "ShadingRateKHR"}, PixelIn, beforeRasterizer, Uint},
    {"SV_ShadingRate", {B::PrimitiveShadingRateKHR, "PrimitiveShadingRateKHR"}, {VertexOut, GeometryOut, MeshPrimitiveOut}, DomainOut, Uint},
    {"SV_CullPrimitive", {B::CullPrimitiveEXT, "CullPrimitiveEXT"}, MeshPrimitiveOut, nowhere, Bool},
    {"SV_OutputControlPointID", {B::InvocationId, "InvocationID"}, HullIn, nowhere, Uint},
    {"SV_GSInstanceID", {B::InvocationId, "InvocationID"}, GeometryIn, nowhere, Uint},
    {"SV_DomainLocation", {B::TessCoord, "TessCoord"}, DomainIn, nowhere, Float, 3},
    {"SV_TessFactor", {B::TessLevelOuter, "TessLevelOuter"}, patchConstants, nowhere, Float, 1, 4},
    {"SV_InsideTessFactor", {B::TessLevelInner, "TessLevelInner"}, patchConstants, nowhere, Float, 1, 2},
};

constexpr SystemValue vkBuiltins[] = {
    {"PointSize", {B::PointSize, "PointSize"}, perVertex, PixelIn, Float},
    {"HelperInvocation", {B::HelperInvocation, "HelperInvocation"}, PixelIn, nowhere, Bool},
    {"BaseVertex", {B::BaseVertex, "BaseVertex"}, VertexIn, nowhere, Int},
    {"BaseInstance", {B::BaseInstance, "BaseInstance"}, VertexIn, nowhere, Int},
    {"DrawIndex", {B::DrawIndex, "DrawId"}, {VertexIn, MeshIn}, nowhere, Int},
    {"DeviceIndex", {B::DeviceIndex, "DeviceIndex"}, graphicsInputs | ComputeIn, nowhere, Int},
    {"ViewportMaskNV", {B::ViewportMaskNV, "ViewportMaskNV"}, perPrimitive, nowhere, Int, 1, 1},
};

constexpr SystemValue indices[] = {
    {"indices", {B::PrimitivePointIndicesEXT, "PrimitivePointIndicesEXT"}, MeshPrimitiveOut, nowhere, Uint, 1},
    {"indices", {B::PrimitiveLineIndicesEXT, "PrimitiveLineIndicesEXT"}, MeshPrimitiveOut, nowhere, Uint, 2},
    {"indices", {B::PrimitiveTriangleIndicesEXT, "PrimitiveTriangleIndicesEXT"}, MeshPrimitiveOut, nowhere, Uint, 3},
};
// clang-format on

struct LegacySemantic {
    std::string_view name;
    Point point;
    std::string_view modern;
};

constexpr LegacySemantic legacySemantics[] = {
    {"POSITION", VertexOut, "SV_Position"},
    {"VPOS", PixelIn, "SV_Position"},
    {"COLOR", PixelOut, "SV_Target"},
    {"DEPTH", PixelOut, "SV_Depth"},
};

} // namespace

std::string_view describe(Point point) {
    constexpr std::string_view names[] = {
        "a vertex shader's input",
        "a hull shader's input",
        "a hull shader's input patch",
        "a domain shader's input",
        "a domain shader's input patch",
        "a geometry shader's input",
        "a geometry shader's vertices",
        "a pixel shader's input",
        "a compute shader's input",
        "a mesh or amplification shader's input",
        "a vertex shader's output",
        "a hull shader's output",
        "a patch constant",
        "a domain shader's output",
        "a geometry shader's output",
        "a pixel shader's output",
        "a mesh shader's output vertex",
        "a mesh shader's output primitive",
    };
    return names[static_cast<size_t>(point)];
}

bool hasLocations(Point point) { return !(threadInputs | Points{HullIn, GeometryIn}).has(point); }

SystemValueUse findSystemValue(std::string_view name, Point point) {
    SystemValueUse use{.isAllowed = hasLocations(point)};
    if (!equalsIgnoringCase(name.substr(0, 3), "SV_"))
        return use;
    use.isAllowed = false;
    for (const SystemValue& row : systemValues)
        if ((row.asBuiltin | row.asVariable).has(point) && equalsIgnoringCase(row.name, name))
            return {true, row.asBuiltin.has(point) ? &row : nullptr};
    return use;
}

void considerSystemValues(SpellingGuess& guess, Point point) {
    for (const SystemValue& row : systemValues)
        if ((row.asBuiltin | row.asVariable).has(point))
            guess.consider(row.name);
}

const SystemValue* findVkBuiltin(std::string_view name) {
    for (const SystemValue& row : vkBuiltins)
        if (row.name == name)
            return &row;
    return nullptr;
}

std::string_view modernSemantic(std::string_view name, Point point) {
    for (const LegacySemantic& row : legacySemantics)
        if (row.point == point && equalsIgnoringCase(row.name, name))
            return row.modern;
    return name;
}

const SystemValue& primitiveIndices(uint32_t vertices) { return indices[vertices - 1]; }

} // namespace kiln::front::hlsl
