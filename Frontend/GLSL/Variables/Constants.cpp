// The builtin constants (GLSL 4.60 section 7.3, and the extensions).
#include "GLSL/Variables/BuiltinVariables.h"

namespace kiln::front::glsl {
namespace {

using enum Extension;
using ir::ScalarKind;

struct NamedConstant {
    std::string_view name;
    ScalarKind kind;
    int32_t value;
    Gate gate;
};

/// Named "gl_" and the limit's name.
struct LimitConstant {
    Limit limit;
    Gate gate;
    bool isMediump = false;
};

/// The limits of three axes, as an ivec3.
struct AxesConstant {
    std::string_view name;
    Limit x;
    Gate gate;
};

constexpr Gate scopes = since(420, 310);
constexpr Gate rays = since(460, never);
constexpr Gate cooperative = since(450, never);
constexpr Gate counters = since(420, 310).orWith({ARB_shader_atomic_counters}, 0, never);
constexpr Gate compute = since(420, 310).orWith({ARB_compute_shader}, 0, never);
constexpr Gate culling = since(450, never).orWith({ARB_cull_distance, EXT_clip_cull_distance}, 130, 300);
constexpr Gate workGroupSize = since(430, 310).orWith({ARB_compute_shader}, 0, never).onlyIn(workgroupStages);
constexpr Gate micromapMode = with({EXT_opacity_micromap_ray_query_mode}, 460, never);
constexpr ir::Builtin workGroupSizeBuiltin{spv::BuiltIn::WorkgroupSize, "WorkGroupSize"};

constexpr NamedConstant namedConstants[] = {
    {"gl_ClusterIDNoneNV", ScalarKind::Int, -1, rays},
    {"gl_ComponentTypeFloat16NV", ScalarKind::Int, 0, cooperative},
    {"gl_ComponentTypeFloat32NV", ScalarKind::Int, 1, cooperative},
    {"gl_ComponentTypeFloat64NV", ScalarKind::Int, 2, cooperative},
    {"gl_ComponentTypeFloatE4M3NV", ScalarKind::Int, 1000491002, cooperative},
    {"gl_ComponentTypeFloatE5M2NV", ScalarKind::Int, 1000491003, cooperative},
    {"gl_ComponentTypeSignedInt16NV", ScalarKind::Int, 4, cooperative},
    {"gl_ComponentTypeSignedInt32NV", ScalarKind::Int, 5, cooperative},
    {"gl_ComponentTypeSignedInt64NV", ScalarKind::Int, 6, cooperative},
    {"gl_ComponentTypeSignedInt8NV", ScalarKind::Int, 3, cooperative},
    {"gl_ComponentTypeSignedInt8PackedNV", ScalarKind::Int, 1000491000, cooperative},
    {"gl_ComponentTypeUnsignedInt16NV", ScalarKind::Int, 8, cooperative},
    {"gl_ComponentTypeUnsignedInt32NV", ScalarKind::Int, 9, cooperative},
    {"gl_ComponentTypeUnsignedInt64NV", ScalarKind::Int, 10, cooperative},
    {"gl_ComponentTypeUnsignedInt8NV", ScalarKind::Int, 7, cooperative},
    {"gl_ComponentTypeUnsignedInt8PackedNV", ScalarKind::Int, 1000491001, cooperative},
    {"gl_CooperativeMatrixClampModeClampToEdgeNV", ScalarKind::Int, 2, cooperative},
    {"gl_CooperativeMatrixClampModeConstantNV", ScalarKind::Int, 1, cooperative},
    {"gl_CooperativeMatrixClampModeMirrorRepeatNV", ScalarKind::Int, 4, cooperative},
    {"gl_CooperativeMatrixClampModeRepeatNV", ScalarKind::Int, 3, cooperative},
    {"gl_CooperativeMatrixClampModeUndefinedNV", ScalarKind::Int, 0, cooperative},
    {"gl_CooperativeMatrixLayoutColumnBlockedInterleavedARM", ScalarKind::Int, 4203, cooperative},
    {"gl_CooperativeMatrixLayoutColumnMajor", ScalarKind::Int, 1, cooperative},
    {"gl_CooperativeMatrixLayoutRowBlockedInterleavedARM", ScalarKind::Int, 4202, cooperative},
    {"gl_CooperativeMatrixLayoutRowMajor", ScalarKind::Int, 0, cooperative},
    {"gl_CooperativeMatrixReduce2x2EXT", ScalarKind::Int, 4, cooperative},
    {"gl_CooperativeMatrixReduce2x2NV", ScalarKind::Int, 4, cooperative},
    {"gl_CooperativeMatrixReduceColumnEXT", ScalarKind::Int, 2, cooperative},
    {"gl_CooperativeMatrixReduceColumnNV", ScalarKind::Int, 2, cooperative},
    {"gl_CooperativeMatrixReduceRowAndColumnEXT", ScalarKind::Int, 3, cooperative},
    {"gl_CooperativeMatrixReduceRowAndColumnNV", ScalarKind::Int, 3, cooperative},
    {"gl_CooperativeMatrixReduceRowEXT", ScalarKind::Int, 1, cooperative},
    {"gl_CooperativeMatrixReduceRowNV", ScalarKind::Int, 1, cooperative},
    {"gl_CooperativeVectorMatrixLayoutColumnMajorNV", ScalarKind::Int, 1, cooperative},
    {"gl_CooperativeVectorMatrixLayoutInferencingOptimalNV", ScalarKind::Int, 2, cooperative},
    {"gl_CooperativeVectorMatrixLayoutRowMajorNV", ScalarKind::Int, 0, cooperative},
    {"gl_CooperativeVectorMatrixLayoutTrainingOptimalNV", ScalarKind::Int, 3, cooperative},
    {"gl_HitKindBackFacingTriangleEXT", ScalarKind::Uint, 255, rays},
    {"gl_HitKindFrontFacingTriangleEXT", ScalarKind::Uint, 254, rays},
    {"gl_MatrixOperandsSaturatingAccumulation", ScalarKind::Int, 16, cooperative},
    {"gl_MatrixUseA", ScalarKind::Int, 0, cooperative},
    {"gl_MatrixUseAccumulator", ScalarKind::Int, 2, cooperative},
    {"gl_MatrixUseB", ScalarKind::Int, 1, cooperative},
    {"gl_RayFlagsCullBackFacingTrianglesEXT", ScalarKind::Uint, 16, rays},
    {"gl_RayFlagsCullBackFacingTrianglesNV", ScalarKind::Uint, 16, rays},
    {"gl_RayFlagsCullFrontFacingTrianglesEXT", ScalarKind::Uint, 32, rays},
    {"gl_RayFlagsCullFrontFacingTrianglesNV", ScalarKind::Uint, 32, rays},
    {"gl_RayFlagsCullNoOpaqueEXT", ScalarKind::Uint, 128, rays},
    {"gl_RayFlagsCullNoOpaqueNV", ScalarKind::Uint, 128, rays},
    {"gl_RayFlagsCullOpaqueEXT", ScalarKind::Uint, 64, rays},
    {"gl_RayFlagsCullOpaqueNV", ScalarKind::Uint, 64, rays},
    {"gl_RayFlagsForceOpacityMicromap2StateEXT", ScalarKind::Uint, 1024, with({EXT_opacity_micromap}, 460, never)},
    {"gl_RayFlagsNoOpaqueEXT", ScalarKind::Uint, 2, rays},
    {"gl_RayFlagsNoOpaqueNV", ScalarKind::Uint, 2, rays},
    {"gl_RayFlagsNoneEXT", ScalarKind::Uint, 0, rays},
    {"gl_RayFlagsNoneNV", ScalarKind::Uint, 0, rays},
    {"gl_RayFlagsOpaqueEXT", ScalarKind::Uint, 1, rays},
    {"gl_RayFlagsOpaqueNV", ScalarKind::Uint, 1, rays},
    {"gl_RayFlagsSkipAABBEXT", ScalarKind::Uint, 512, with({EXT_ray_flags_primitive_culling}, 460, never)},
    {"gl_RayFlagsSkipBuiltinPrimitivesNV", ScalarKind::Uint, 256, rays},
    {"gl_RayFlagsSkipClosestHitShaderEXT", ScalarKind::Uint, 8, rays},
    {"gl_RayFlagsSkipClosestHitShaderNV", ScalarKind::Uint, 8, rays},
    {"gl_RayFlagsSkipTrianglesEXT", ScalarKind::Uint, 256, with({EXT_ray_flags_primitive_culling}, 460, never)},
    {"gl_RayFlagsTerminateOnFirstHitEXT", ScalarKind::Uint, 4, rays},
    {"gl_RayFlagsTerminateOnFirstHitNV", ScalarKind::Uint, 4, rays},
    {"gl_RayQueryCandidateIntersectionAABBEXT", ScalarKind::Uint, 1, rays},
    {"gl_RayQueryCandidateIntersectionEXT", ScalarKind::Uint, 0, rays},
    {"gl_RayQueryCandidateIntersectionTriangleEXT", ScalarKind::Uint, 0, rays},
    {"gl_RayQueryCommittedIntersectionEXT", ScalarKind::Uint, 1, rays},
    {"gl_RayQueryCommittedIntersectionGeneratedEXT", ScalarKind::Uint, 2, rays},
    {"gl_RayQueryCommittedIntersectionNoneEXT", ScalarKind::Uint, 0, rays},
    {"gl_RayQueryCommittedIntersectionTriangleEXT", ScalarKind::Uint, 1, rays},
    {"gl_ScopeDevice", ScalarKind::Int, 1, scopes},
    {"gl_ScopeInvocation", ScalarKind::Int, 4, scopes},
    {"gl_ScopeQueueFamily", ScalarKind::Int, 5, scopes},
    {"gl_ScopeShaderCallEXT", ScalarKind::Int, 6, scopes},
    {"gl_ScopeSubgroup", ScalarKind::Int, 3, scopes},
    {"gl_ScopeWorkgroup", ScalarKind::Int, 2, scopes},
    {"gl_SemanticsAcquire", ScalarKind::Int, 2, scopes},
    {"gl_SemanticsAcquireRelease", ScalarKind::Int, 8, scopes},
    {"gl_SemanticsMakeAvailable", ScalarKind::Int, 8192, scopes},
    {"gl_SemanticsMakeVisible", ScalarKind::Int, 16384, scopes},
    {"gl_SemanticsRelaxed", ScalarKind::Int, 0, scopes},
    {"gl_SemanticsRelease", ScalarKind::Int, 4, scopes},
    {"gl_SemanticsVolatile", ScalarKind::Int, 32768, scopes},
    {"gl_ShadingRateFlag2HorizontalPixelsEXT", ScalarKind::Int, 4, shadingRate},
    {"gl_ShadingRateFlag2VerticalPixelsEXT", ScalarKind::Int, 1, shadingRate},
    {"gl_ShadingRateFlag4HorizontalPixelsEXT", ScalarKind::Int, 8, shadingRate},
    {"gl_ShadingRateFlag4VerticalPixelsEXT", ScalarKind::Int, 2, shadingRate},
    {"gl_StorageSemanticsBuffer", ScalarKind::Int, 64, scopes},
    {"gl_StorageSemanticsImage", ScalarKind::Int, 2048, scopes},
    {"gl_StorageSemanticsNone", ScalarKind::Int, 0, scopes},
    {"gl_StorageSemanticsOutput", ScalarKind::Int, 4096, scopes},
    {"gl_StorageSemanticsShared", ScalarKind::Int, 256, scopes},
    {"gl_TensorOperandsNonTemporalARM", ScalarKind::Uint, 1, scopes},
    {"gl_TensorOperandsOutOfBoundsValueARM", ScalarKind::Uint, 2, scopes},
    {"gl_EnableOpacityMicromapEXT", ScalarKind::Bool, 0, micromapMode},
};

constexpr LimitConstant limitConstants[] = {
    {Limit::MaxAtomicCounterBindings, counters},
    {Limit::MaxAtomicCounterBufferSize, counters},
    {Limit::MaxClipDistances, since(130, never).orWith({EXT_clip_cull_distance}, never, 300)},
    {Limit::MaxClipPlanes, since(110, never)},
    {Limit::MaxCombinedAtomicCounterBuffers, counters},
    {Limit::MaxCombinedAtomicCounters, counters},
    {Limit::MaxCombinedClipAndCullDistances, culling},
    {Limit::MaxCombinedImageUniforms, since(130, 310)},
    {Limit::MaxCombinedImageUnitsAndFragmentOutputs, since(130, never)},
    {Limit::MaxCombinedShaderOutputResources, since(130, 310)},
    {Limit::MaxCombinedTextureImageUnits, since(110, 100), true},
    {Limit::MaxComputeAtomicCounterBuffers, compute},
    {Limit::MaxComputeAtomicCounters, compute},
    {Limit::MaxComputeImageUniforms, compute},
    {Limit::MaxComputeTextureImageUnits, compute},
    {Limit::MaxComputeUniformComponents, compute},
    {Limit::MaxCullDistances, culling},
    {Limit::MaxDrawBuffers, since(110, 100), true},
    {Limit::MaxDualSourceDrawBuffersEXT, with({EXT_blend_func_extended}, never, 100), true},
    {Limit::MaxFragmentAtomicCounterBuffers, counters},
    {Limit::MaxFragmentAtomicCounters, counters},
    {Limit::MaxFragmentImageUniforms, since(130, 310)},
    {Limit::MaxFragmentInputComponents, since(150, never)},
    {Limit::MaxFragmentInputVectors, since(never, 300), true},
    {Limit::MaxFragmentUniformComponents, since(110, never)},
    {Limit::MaxFragmentUniformVectors, since(410, 100), true},
    {Limit::MaxGeometryAtomicCounterBuffers, counters},
    {Limit::MaxGeometryAtomicCounters, counters},
    {Limit::MaxGeometryImageUniforms, since(130, 310)},
    {Limit::MaxGeometryInputComponents, since(150, 310)},
    {Limit::MaxGeometryOutputComponents, since(150, 310)},
    {Limit::MaxGeometryOutputVertices, since(150, 310)},
    {Limit::MaxGeometryTextureImageUnits, since(150, 310)},
    {Limit::MaxGeometryTotalOutputComponents, since(150, 310)},
    {Limit::MaxGeometryUniformComponents, since(150, 310)},
    {Limit::MaxGeometryVaryingComponents, since(150, never)},
    {Limit::MaxImageSamples, since(130, never)},
    {Limit::MaxImageUnits, since(130, 310)},
    {Limit::MaxLights, since(110, never)},
    {Limit::MaxMeshOutputPrimitivesNV, since(450, 320)},
    {Limit::MaxMeshOutputVerticesNV, since(450, 320)},
    {Limit::MaxMeshViewCountNV, since(450, 320)},
    {Limit::MaxPatchVertices, since(150, 310)},
    {Limit::MaxProgramTexelOffset, since(420, 300).orWith({ARB_shading_language_420pack}, 130, never), true},
    {Limit::MaxSamples, since(450, 310)},
    {Limit::MaxTessControlAtomicCounterBuffers, since(420, 320).orWith({ARB_shader_atomic_counters}, 0, never)},
    {Limit::MaxTessControlAtomicCounters, since(420, 320).orWith({ARB_shader_atomic_counters}, 0, never)},
    {Limit::MaxTessControlImageUniforms, since(130, 320)},
    {Limit::MaxTessControlInputComponents, since(150, 310)},
    {Limit::MaxTessControlOutputComponents, since(150, 310)},
    {Limit::MaxTessControlTextureImageUnits, since(150, 310)},
    {Limit::MaxTessControlTotalOutputComponents, since(150, 310)},
    {Limit::MaxTessControlUniformComponents, since(150, 310)},
    {Limit::MaxTessEvaluationAtomicCounterBuffers, since(420, 320).orWith({ARB_shader_atomic_counters}, 0, never)},
    {Limit::MaxTessEvaluationAtomicCounters, since(420, 320).orWith({ARB_shader_atomic_counters}, 0, never)},
    {Limit::MaxTessEvaluationImageUniforms, since(130, 320)},
    {Limit::MaxTessEvaluationInputComponents, since(150, 310)},
    {Limit::MaxTessEvaluationOutputComponents, since(150, 310)},
    {Limit::MaxTessEvaluationTextureImageUnits, since(150, 310)},
    {Limit::MaxTessEvaluationUniformComponents, since(150, 310)},
    {Limit::MaxTessGenLevel, since(150, 310)},
    {Limit::MaxTessPatchComponents, since(150, 310)},
    {Limit::MaxTextureCoords, since(110, never)},
    {Limit::MaxTextureImageUnits, since(110, 100), true},
    {Limit::MaxTextureUnits, since(110, never)},
    {Limit::MaxTransformFeedbackBuffers, since(440, never).orWith({ARB_enhanced_layouts}, 140, never)},
    {Limit::MaxTransformFeedbackInterleavedComponents, since(440, never).orWith({ARB_enhanced_layouts}, 140, never)},
    {Limit::MaxVaryingComponents, since(130, never)},
    {Limit::MaxVaryingFloats, since(110, never).compatibilityFrom(420)},
    {Limit::MaxVaryingVectors, since(410, 100).removedInEs(300), true},
    {Limit::MaxVertexAtomicCounterBuffers, counters},
    {Limit::MaxVertexAtomicCounters, counters},
    {Limit::MaxVertexAttribs, since(110, 100), true},
    {Limit::MaxVertexImageUniforms, since(130, 310)},
    {Limit::MaxVertexOutputComponents, since(150, never)},
    {Limit::MaxVertexOutputVectors, since(never, 300), true},
    {Limit::MaxVertexTextureImageUnits, since(110, 100), true},
    {Limit::MaxVertexUniformComponents, since(110, never)},
    {Limit::MaxVertexUniformVectors, since(410, 100), true},
    {Limit::MaxViewports, since(410, never).orWith({ARB_viewport_array}, 150, never)},
    {Limit::MinProgramTexelOffset, since(420, 300).orWith({ARB_shading_language_420pack}, 130, never), true},
};

constexpr AxesConstant axesConstants[] = {
    {"gl_MaxComputeWorkGroupCount", Limit::MaxComputeWorkGroupCountX, compute},
    {"gl_MaxComputeWorkGroupSize", Limit::MaxComputeWorkGroupSizeX, compute},
    {"gl_MaxMeshWorkGroupSizeNV", Limit::MaxMeshWorkGroupSizeX_NV, since(450, 320)},
    {"gl_MaxTaskWorkGroupSizeNV", Limit::MaxTaskWorkGroupSizeX_NV, since(450, 320)},
};

ir::Constant* constantOf(Context& context, ScalarKind kind, std::initializer_list<int64_t> values) {
    const std::span<ir::Scalar> scalars = context.arena.array<ir::Scalar>(values.size());
    std::ranges::transform(values, scalars.begin(), ir::Scalar::ofInt);
    return context.ast.constant(context.types.scalarOrVector(kind, static_cast<uint32_t>(values.size())), scalars, {});
}

Symbol* declareConstant(Context& context, ir::Name name, const Gate& gate, ir::Constant* value,
                        ir::Precision precision = ir::Precision::None) {
    if (!context.features.couldAllow(gate))
        return nullptr;
    ir::Variable* variable = makeBuiltin(context, name, value->type, ir::Storage::Const, gate);
    variable->value = value;
    variable->qualifiers.precision = context.obeysPrecision() ? precision : ir::Precision::None;
    return publishBuiltin(context, variable);
}

} // namespace

Symbol* declareBuiltinConstant(Context& context, ir::Name name) {
    if (name == "gl_WorkGroupSize") {
        Symbol* symbol = declareConstant(context, name, workGroupSize, constantOf(context, ScalarKind::Uint, {1, 1, 1}),
                                         ir::Precision::High);
        if (symbol)
            symbol->variable->qualifiers.builtin = &workGroupSizeBuiltin;
        return symbol;
    }
    for (const NamedConstant& each : namedConstants)
        if (name == each.name)
            return declareConstant(context, name, each.gate, constantOf(context, each.kind, {each.value}),
                                   each.name.starts_with("gl_ShadingRate") ? ir::Precision::High : ir::Precision::None);
    for (const LimitConstant& each : limitConstants)
        if (name.text().substr(3) == limitNames[static_cast<size_t>(each.limit)])
            return declareConstant(context, name, each.gate,
                                   constantOf(context, ScalarKind::Int, {context.limit(each.limit)}),
                                   each.isMediump && context.isEs() ? ir::Precision::Medium : ir::Precision::None);
    for (const AxesConstant& each : axesConstants) {
        const int32_t* axes = &context.options.glsl.limits.values[static_cast<size_t>(each.x)];
        if (name == each.name)
            return declareConstant(context, name, each.gate,
                                   constantOf(context, ScalarKind::Int, {axes[0], axes[1], axes[2]}));
    }
    return nullptr;
}

void updateWorkGroupSize(Context& context) {
    const Symbol* symbol = findBuiltin(context, context.names.intern("gl_WorkGroupSize"));
    if (!symbol)
        return;
    const ir::StageLayout& layout = context.entry.layout;
    const auto size = [&](size_t axis) -> int64_t {
        return layout.localSize[axis] == ir::StageLayout::unset ? 1 : layout.localSize[axis];
    };
    ir::Variable& variable = *symbol->variable;
    variable.value = constantOf(context, ScalarKind::Uint, {size(0), size(1), size(2)});
    variable.qualifiers.flags.set(ir::Qualifier::SpecConstant, layout.localSizeIds != ir::StageLayout().localSizeIds);
    listBuiltin(context, variable);
}

void specializeBuiltinConstant(Context& context, ir::Variable& constant, uint32_t constantId) {
    constant.qualifiers.layout.constantId = constantId;
    constant.qualifiers.flags.add(ir::Qualifier::SpecConstant);
    claimBuiltin(context, constant);
}

} // namespace kiln::front::glsl
