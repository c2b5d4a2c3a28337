#include "Lower/BuiltinVariables.h"

#include "Lower/Composites.h"
#include "Lower/Types.h"
#include "Spirv/Grammar.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using spv::BuiltIn;
using spv::Capability;

bool isSubgroupMask(BuiltIn id) { return id >= BuiltIn::SubgroupEqMask && id <= BuiltIn::SubgroupLtMask; }

void requireLayerOrViewport(Context& context, Capability whereRead, Capability whereWritten) {
    if (context.stage == Stage::Geometry || context.stage == Stage::Fragment)
        context.module.addCapability(whereRead);
    else if (context.stage != Stage::Mesh)
        context.module.addCapability(context.targets(1, 5) ? whereWritten : Capability::ShaderViewportIndexLayerEXT);
}

/// One of the capabilities that the grammar lists: the first, unless the module has another.
void requireListedCapability(Module& module, BuiltIn id) {
    const spv::Enumerant* described = spv::describe(spv::Kind::BuiltIn, word(id));
    if (!described || described->capabilities().empty() || described->capabilities()[0] == Capability::Shader)
        return;
    if (std::ranges::none_of(described->capabilities(),
                             [&module](Capability each) { return module.hasCapability(each); }))
        module.addCapability(described->capabilities()[0]);
}

void requireCapabilities(Context& context, BuiltIn id, ir::Name name) {
    Module& module = context.module;
    if (id == BuiltIn::SubgroupSize || id == BuiltIn::SubgroupLocalInvocationId || isSubgroupMask(id)) {
        const bool isArb = name.text().ends_with("ARB");
        module.addCapability(isArb ? Capability::SubgroupBallotKHR : Capability::GroupNonUniform);
        if (!isArb && isSubgroupMask(id))
            module.addCapability(Capability::GroupNonUniformBallot);
        return;
    }
    switch (id) {
    case BuiltIn::PointSize:
        if (context.stage == Stage::Geometry)
            module.addCapability(Capability::GeometryPointSize);
        else if (context.stage == Stage::TessControl || context.stage == Stage::TessEvaluation)
            module.addCapability(Capability::TessellationPointSize);
        break;
    case BuiltIn::Layer: requireLayerOrViewport(context, Capability::Geometry, Capability::ShaderLayer); break;
    case BuiltIn::ViewportIndex:
        requireLayerOrViewport(context, Capability::MultiViewport, Capability::ShaderViewportIndex);
        break;
    case BuiltIn::NumSubgroups:
    case BuiltIn::SubgroupId: module.addCapability(Capability::GroupNonUniform); break;
    case BuiltIn::ViewportMaskNV: module.addCapability(Capability::ShaderViewportMaskNV); break;
    case BuiltIn::PositionPerViewNV:
    case BuiltIn::ViewportMaskPerViewNV: module.addCapability(Capability::PerViewAttributesNV); break;
    case BuiltIn::DrawIndex: module.addCapability(Capability::DrawParameters); break;
    case BuiltIn::BaryCoordKHR:
    case BuiltIn::BaryCoordNoPerspKHR:
        module.addCapability(Capability::FragmentBarycentricKHR);
        module.addExtension(name.text().ends_with("NV") ? "SPV_NV_fragment_shader_barycentric"
                                                        : "SPV_KHR_fragment_shader_barycentric");
        break;
    case BuiltIn::FragSizeEXT:
    case BuiltIn::FragInvocationCountEXT:
        module.addCapability(Capability::FragmentDensityEXT);
        module.addExtension(name.text().ends_with("NV") ? "SPV_NV_shading_rate"
                                                        : "SPV_EXT_fragment_invocation_density");
        break;
    default:
        if (id >= BuiltIn::BaryCoordNoPerspAMD && id <= BuiltIn::BaryCoordPullModelAMD)
            module.addExtension("SPV_AMD_shader_explicit_vertex_parameter");
        else if (id >= BuiltIn::CoreIDARM && id <= BuiltIn::WarpMaxIDARM)
            module.addExtension("SPV_ARM_core_builtins");
        requireListedCapability(module, id);
    }
}

/// Vulkan, "Built-In Variables": these may change while an invocation runs.
bool isVolatile(const Context& context, BuiltIn id) {
    if (id == BuiltIn::HelperInvocation)
        return context.targets(1, 6);
    if (context.stage < Stage::RayGeneration || context.stage == Stage::AnyHit || context.stage == Stage::Library)
        return false;
    return id == BuiltIn::SubgroupSize || id == BuiltIn::SubgroupLocalInvocationId || isSubgroupMask(id) ||
           id == BuiltIn::SMIDNV || id == BuiltIn::WarpIDNV ||
           (id == BuiltIn::RayTmaxKHR && context.stage == Stage::Intersection &&
            !context.unit.requests("GL_NV_ray_tracing"));
}

} // namespace

bool isVolatileBuiltin(const Context& context, const ir::Qualifiers& qualifiers) {
    return qualifiers.builtin && isVolatile(context, qualifiers.builtin->id);
}

void decorateBuiltin(Context& context, Id id, const ir::Variable& variable) {
    const BuiltIn builtin = variable.qualifiers.builtin->id;
    // SPIR-V 1.6 deprecates WorkgroupSize in favour of LocalSizeId.
    if (builtin == ir::Builtin::noId || (builtin == BuiltIn::WorkgroupSize && context.targets(1, 6)))
        return;
    context.module.decorate(id, spv::Decoration::BuiltIn, {word(builtin)});
    requireCapabilities(context, builtin, variable.name);
    if (!isVolatile(context, builtin) || context.usesVulkanMemoryModel)
        return;
    context.module.decorate(id, spv::Decoration::Volatile);
    if (builtin != BuiltIn::HelperInvocation)
        context.module.decorate(id, spv::Decoration::Coherent);
}

void declareBuiltinMember(Context& context, const ir::Builtin& builtin, ir::Name name) {
    constexpr BuiltIn optional[] = {BuiltIn::PointSize,           BuiltIn::ClipDistance,
                                    BuiltIn::CullDistance,        BuiltIn::ViewportMaskNV,
                                    BuiltIn::SecondaryPositionNV, BuiltIn::SecondaryViewportMaskNV,
                                    BuiltIn::PositionPerViewNV,   BuiltIn::ViewportMaskPerViewNV};
    if (std::ranges::find(optional, builtin.id) == std::end(optional))
        requireCapabilities(context, builtin.id, name);
}

void useBuiltin(Context& context, const ir::Builtin& builtin, ir::Name name) {
    if (builtin.id == BuiltIn::FragDepth)
        context.requireMode(spv::ExecutionMode::DepthReplacing);
    else if (builtin.id == BuiltIn::FragStencilRefEXT)
        context.requireMode(spv::ExecutionMode::StencilRefReplacingEXT);
    else if (builtin.id != ir::Builtin::noId)
        requireCapabilities(context, builtin.id, name);
}

const ir::Type* builtinStorageType(Context& context, const ir::Variable& variable) {
    const BuiltIn id = variable.qualifiers.builtin->id;
    ir::TypeTable& types = context.compilation.types;
    if (isSubgroupMask(id))
        return types.vector(ir::ScalarKind::Uint, 4);
    if (id == BuiltIn::ObjectToWorldKHR || id == BuiltIn::WorldToObjectKHR)
        return types.matrix(ir::ScalarKind::Float, 4, 3);
    return variable.type;
}

Id adaptBuiltinValue(Context& context, Id stored, const ir::Variable& variable) {
    if (variable.type->isMatrix())
        return context.emit(spv::Op::Transpose, lowerType(context, variable.type), {stored});
    const WordList halves{extract(context, stored, {0}), extract(context, stored, {1})};
    const Id pair = compose(context, context.module.vectorType(context.module.intType(32, false), 2), halves);
    return context.emit(spv::Op::Bitcast, lowerType(context, variable.type), {pair});
}

} // namespace kiln::spirv
