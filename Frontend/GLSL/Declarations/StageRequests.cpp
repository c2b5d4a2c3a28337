// Layout qualifiers that describe a whole stage (GLSL 4.60 sections 4.4.1 and 4.4.2).
#include "GLSL/Declarations/IoArrays.h"
#include "GLSL/Declarations/LayoutIds.h"
#include "GLSL/Variables/BuiltinVariables.h"

#include <bit>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(LayoutChanged, "'{}' contradicts an earlier layout");

using ir::Primitive;
using ir::StageLayout;
using ir::Storage;
using Kind = LayoutId::Kind;
using Mode = spv::ExecutionMode;

template <class T>
bool setOnce(Context& context, const StageRequest& request, T& setting, T value, T unset) {
    if (setting != unset && setting != value) {
        context.diagnostics.report(LayoutChanged, request.loc, request.id->name);
        return false;
    }
    setting = value;
    return true;
}

void checkRange(Context& context, const StageRequest& request, uint32_t least, int64_t greatest) {
    if (request.value < least)
        context.diagnostics.report(LayoutValueOutOfRange, request.loc, request.id->name, "at least", least);
    else if (request.value > greatest)
        context.diagnostics.report(LayoutValueOutOfRange, request.loc, request.id->name, "at most", greatest);
}

bool setCount(Context& context, const StageRequest& request, uint32_t& setting, uint32_t least, int64_t greatest) {
    checkRange(context, request, least, greatest);
    return request.value >= least && setOnce(context, request, setting, request.value, StageLayout::unset);
}

int meshLimit(const Context& context, Limit ext, Limit nv) {
    return context.limit(context.features.enabled(Extension::EXT_mesh_shader) ? ext : nv);
}

void setVertices(Context& context, const StageRequest& request) {
    const int greatest = context.stage == Stage::TessControl ? context.limit(Limit::MaxPatchVertices)
                         : context.stage == Stage::Geometry
                             ? context.limit(Limit::MaxGeometryOutputVertices)
                             : meshLimit(context, Limit::MaxMeshOutputVerticesEXT, Limit::MaxMeshOutputVerticesNV);
    if (setCount(context, request, context.entry.layout.vertices, context.stage == Stage::TessControl ? 1 : 0,
                 greatest))
        sizeIoArrays(context, request.loc);
}

void setLocalSize(Context& context, const StageRequest& request) {
    const uint32_t axis = request.id->value;
    const auto along = [axis](Limit x) { return static_cast<Limit>(static_cast<uint32_t>(x) + axis); };
    const int greatest =
        context.stage == Stage::Mesh
            ? meshLimit(context, along(Limit::MaxMeshWorkGroupSizeX_EXT), along(Limit::MaxMeshWorkGroupSizeX_NV))
        : context.stage == Stage::Task
            ? meshLimit(context, along(Limit::MaxTaskWorkGroupSizeX_EXT), along(Limit::MaxTaskWorkGroupSizeX_NV))
            : context.limit(along(Limit::MaxComputeWorkGroupSizeX));
    if (request.id->kind == Kind::LocalSize)
        setCount(context, request, context.entry.layout.localSize[axis], 1, greatest);
    else
        setCount(context, request, context.entry.layout.localSizeIds[axis], 0, INT32_MAX);
    updateWorkGroupSize(context);
}

void setPrimitive(Context& context, const StageRequest& request, Storage storage) {
    const auto primitive = static_cast<Primitive>(request.id->value);
    const bool isStrip = primitive == Primitive::LineStrip || primitive == Primitive::TriangleStrip;
    const bool fits =
        storage == Storage::Input
            ? !isStrip && context.stage != Stage::Mesh
            : storage == Storage::Output && (context.stage == Stage::Mesh || isStrip || primitive == Primitive::Points);
    StageLayout& layout = context.entry.layout;
    if (!fits)
        context.diagnostics.report(QualifierNeeds, request.loc, request.id->name,
                                   isStrip || context.stage == Stage::Mesh ? "'out'" : "'in'");
    else if (setOnce(context, request, storage == Storage::Input ? layout.inputPrimitive : layout.outputPrimitive,
                     primitive, Primitive::None))
        sizeIoArrays(context, request.loc);
}

/// One of the modes from `first` to `last`, which exclude each other.
void setExclusiveMode(Context& context, const StageRequest& request, Mode first, Mode last) {
    const auto wanted = static_cast<Mode>(request.id->value);
    for (const ir::ExecutionMode& each : context.entry.layout.modes) {
        if (each.mode >= first && each.mode <= last && each.mode != wanted) {
            context.diagnostics.report(LayoutChanged, request.loc, request.id->name);
            return;
        }
    }
    context.addMode(wanted);
}

void setShadingRate(Context& context, const StageRequest& request) {
    StageLayout& layout = context.entry.layout;
    if (request.id->value < 2 && !std::has_single_bit(request.value))
        context.diagnostics.report(LayoutValueOutOfRange, request.loc, request.id->name, "a power of", 2);
    if (!layout.has(Mode::TileShadingRateQCOM)) {
        ir::Expr* zero = context.ast.uintConstant(0, request.loc);
        layout.modes.push(context.arena, {Mode::TileShadingRateQCOM, context.arena.list({zero, zero, zero})});
    }
    for (const ir::ExecutionMode& each : layout.modes)
        if (each.mode == Mode::TileShadingRateQCOM)
            each.operands[request.id->value] = context.ast.uintConstant(request.value, request.loc);
}

/// The storage of the declaration that the identifier belongs in.
Storage storageFor(const LayoutId& id) {
    const auto mode = static_cast<Mode>(id.value);
    switch (id.kind) {
    case Kind::Vertices:
    case Kind::Primitives:
    case Kind::Blend: return Storage::Output;
    case Kind::PrimitiveCulling: return Storage::Global;
    case Kind::Mode:
        return mode >= Mode::StencilRefUnchangedFrontAMD && mode <= Mode::StencilRefLessBackAMD ? Storage::Output
                                                                                                : Storage::Input;
    default: return Storage::Input;
    }
}

void applyRequest(Context& context, const StageRequest& request) {
    StageLayout& layout = context.entry.layout;
    const uint32_t value = request.id->value;
    switch (request.id->kind) {
    case Kind::Vertices: setVertices(context, request); break;
    case Kind::Primitives:
        if (setCount(context, request, layout.primitives, 0,
                     meshLimit(context, Limit::MaxMeshOutputPrimitivesEXT, Limit::MaxMeshOutputPrimitivesNV)))
            sizeIoArrays(context, request.loc);
        break;
    case Kind::Invocations: setCount(context, request, layout.invocations, 1, INT32_MAX); break;
    case Kind::Views: setCount(context, request, layout.views, 1, INT32_MAX); break;
    case Kind::LocalSize:
    case Kind::LocalSizeId: setLocalSize(context, request); break;
    case Kind::ShadingRate: setShadingRate(context, request); break;
    case Kind::Spacing: setOnce(context, request, layout.spacing, static_cast<ir::VertexSpacing>(value), {}); break;
    case Kind::Order: setOnce(context, request, layout.order, static_cast<ir::VertexOrder>(value), {}); break;
    case Kind::Interlock:
        setExclusiveMode(context, request, Mode::PixelInterlockOrderedEXT, Mode::ShadingRateInterlockUnorderedEXT);
        break;
    case Kind::Derivatives:
        setExclusiveMode(context, request, Mode::DerivativeGroupQuadsKHR, Mode::DerivativeGroupLinearKHR);
        break;
    case Kind::Blend: layout.blendEquations |= 1U << value; break;
    case Kind::PrimitiveCulling:
        context.unit.spirvCapabilities.push(context.arena, spv::Capability::RayTraversalPrimitiveCullingKHR);
        break;
    case Kind::Mode:
        context.addMode(static_cast<Mode>(value));
        if (static_cast<Mode>(value) == Mode::PostDepthCoverage &&
            context.features.enabled(Extension::ARB_post_depth_coverage))
            context.addMode(Mode::EarlyFragmentTests);
        break;
    default:
        context.diagnostics.report(QualifierNeeds, request.loc, request.id->name,
                                   request.id->kind == Kind::DepthMode ? "a redeclaration of 'gl_FragDepth'"
                                                                       : "a redeclaration of 'gl_FragCoord'");
    }
}

} // namespace

void applyStageRequests(Context& context, const Declared& declared) {
    const std::span<const StageRequest> requests = declared.stageRequests.span();
    for (size_t i = 0; i < requests.size(); ++i) {
        const StageRequest& request = requests[i];
        const LayoutId& id = *request.id;
        // Within one declaration, the last value of an identifier holds.
        const bool isChoice = id.kind == Kind::Primitive || id.kind == Kind::Spacing || id.kind == Kind::Order;
        const auto overrides = [&](const StageRequest& later) {
            return isChoice ? later.id->kind == id.kind : later.id == &id;
        };
        if (std::ranges::any_of(requests.subspan(i + 1), overrides))
            continue;
        const Storage wanted = storageFor(id);
        if (id.kind == Kind::Primitive)
            setPrimitive(context, request, declared.storage);
        else if (declared.storage == wanted)
            applyRequest(context, request);
        else
            context.diagnostics.report(QualifierNeeds, request.loc, id.name,
                                       wanted == Storage::Global  ? "to be without a storage qualifier"
                                       : wanted == Storage::Input ? "'in'"
                                                                  : "'out'");
    }
}

} // namespace kiln::front::glsl
