#include "GLSL/Variables/VariableTable.h"

#include "GLSL/Variables/BuiltinVariables.h"

namespace kiln::front::glsl {
namespace {

using enum Extension;
using ir::Qualifier;
using ir::Storage;
using Id = spv::BuiltIn;

constexpr const char* unnamed = "unknown built-in variable";
/// Volatile in the stages where an invocation can change its subgroup.
constexpr Qualifier movable = Qualifier::Volatile;

constexpr BuiltinRow input(std::string_view name, std::string_view type, Gate gate, ir::Builtin builtin,
                           ir::QualifierFlags flags = {}) {
    return {name, type, Storage::Input, gate, builtin, flags};
}
constexpr BuiltinRow output(std::string_view name, std::string_view type, Gate gate, ir::Builtin builtin,
                            ir::QualifierFlags flags = {}) {
    return {name, type, Storage::Output, gate, builtin, flags};
}
constexpr BuiltinRow uniform(std::string_view name, std::string_view type, Gate gate) {
    return {name, type, Storage::Uniform, gate, {noSpirvId, nullptr}, {}};
}

constexpr Stage vertex = Stage::Vertex;
constexpr Stage control = Stage::TessControl;
constexpr Stage evaluation = Stage::TessEvaluation;
constexpr Stage geometry = Stage::Geometry;
constexpr Stage fragment = Stage::Fragment;
constexpr Stage mesh = Stage::Mesh;
constexpr Stages lastVertexStages{vertex, evaluation, geometry};
constexpr Stages surfaceStages{Stage::AnyHit, Stage::ClosestHit};
constexpr Stages hitStages = surfaceStages | Stage::Intersection;
constexpr Stages tracedStages = hitStages | Stage::Miss;

constexpr Gate clipDistances = since(130, never).orWith({EXT_clip_cull_distance}, never, 300);
constexpr Gate cullDistances = since(450, never).orWith({ARB_cull_distance, EXT_clip_cull_distance}, 130, 300);
constexpr Gate drawParameters = with({ARB_shader_draw_parameters}, 140, never);
constexpr Gate fragmentColor = always.compatibilityFrom(420).removedInEs(300).onlyIn(fragment);
constexpr Gate dualSource = with({EXT_blend_func_extended}, never, 100).onlyIn(fragment);
constexpr Gate samples = since(400, 320).orWith({ARB_sample_shading, OES_sample_variables}, 130, 310).onlyIn(fragment);
constexpr Gate density = with({EXT_fragment_invocation_density}, 450, 310).onlyIn(fragment);
constexpr Gate rateImage = with({NV_shading_rate_image}, 450, 320).onlyIn(fragment);
constexpr Gate barycentricEXT = with({EXT_fragment_shader_barycentric}, 450, 320).onlyIn(fragment);
constexpr Gate barycentricNV = with({NV_fragment_shader_barycentric}, 450, 320).onlyIn(fragment);
constexpr Gate barycentricAMD = with({AMD_shader_explicit_vertex_parameter}, 450, never).onlyIn(fragment);
constexpr Gate workgroups = since(430, 310).orWith({ARB_compute_shader}, 0, never).onlyIn(workgroupStages);
constexpr Gate tiles = with({QCOM_tile_shading}, 460, 310).onlyIn({fragment, Stage::Compute});
constexpr Gate earlyViewports =
    with({ARB_shader_viewport_layer_array, NV_viewport_array2}, 150, never).onlyIn({vertex, control, evaluation});
constexpr Gate subgroups = with({KHR_shader_subgroup_basic}, 140, 310);
constexpr Gate ballot = with({KHR_shader_subgroup_ballot}, 140, 310);
constexpr Gate ballotARB = with({ARB_shader_ballot}, 140, never);
constexpr Gate multiprocessors = with({NV_shader_sm_builtins}, 140, 310);
constexpr Gate cores = with({ARM_shader_core_builtins}, 140, 310);
constexpr Gate rayEXT = with({EXT_ray_tracing}).onlyIn(rayStages);
constexpr Gate rayNV = with({NV_ray_tracing}).onlyIn(rayStages);
constexpr Gate anyRay = with({EXT_ray_tracing, NV_ray_tracing});
constexpr Gate micromaps = with({NV_displacement_micromap}).onlyIn(surfaceStages);
constexpr Gate sweptSpheres = with({NV_linear_swept_spheres}).onlyIn(surfaceStages);

constexpr BuiltinRow rows[] = {
    // Vertex shaders. From GLSL 1.50 and ESSL 3.10 on, most outputs are members of gl_PerVertex.
    output("gl_Position", "highp vec4", since(110, 100).onlyIn(vertex), {Id::Position, "Position", "gl_Position"}),
    output("gl_PointSize", "highp float", since(110, 300).onlyIn(vertex), {Id::PointSize, "PointSize", "gl_PointSize"}),
    output("gl_PointSize", "mediump float", since(never, 100).onlyIn(vertex),
           {Id::PointSize, "PointSize", "gl_PointSize"}),
    output("gl_ClipDistance", "highp float[]", clipDistances.onlyIn(vertex), {Id::ClipDistance, "ClipDistance"}),
    output("gl_CullDistance", "highp float[]", cullDistances.onlyIn(vertex), {Id::CullDistance, "CullDistance"}),
    input("gl_VertexIndex", "highp int", always.onlyFor(Client::Vulkan).onlyIn(vertex),
          {Id::VertexIndex, "VertexIndex"}),
    input("gl_InstanceIndex", "highp int", always.onlyFor(Client::Vulkan).onlyIn(vertex),
          {Id::InstanceIndex, "InstanceIndex"}),
    input("gl_VertexID", "highp int", since(130, 300).onlyFor(notVulkan).onlyIn(vertex),
          {Id::VertexId, "VertexId", "gl_VertexId"}),
    input("gl_InstanceID", "highp int",
          since(140, 300).orWith({EXT_draw_instanced, ARB_draw_instanced}).onlyFor(notVulkan).onlyIn(vertex),
          {Id::InstanceId, "InstanceId", "gl_InstanceId"}),
    input("gl_InstanceIDARB", "int", with({ARB_draw_instanced}, 0, never).onlyFor(notVulkan).onlyIn(vertex),
          {Id::InstanceId, "InstanceId", "gl_InstanceId"}),
    input("gl_BaseVertex", "int", since(460, never).onlyIn(vertex), {Id::BaseVertex, "BaseVertex"}),
    input("gl_BaseVertexARB", "int", drawParameters.onlyIn(vertex), {Id::BaseVertex, "BaseVertex"}),
    input("gl_BaseInstance", "int", since(460, never).onlyIn(vertex), {Id::BaseInstance, "BaseInstance"}),
    input("gl_BaseInstanceARB", "int", drawParameters.onlyIn(vertex), {Id::BaseInstance, "BaseInstance"}),
    input("gl_DrawID", "int", since(460, never).onlyIn({vertex, Stage::Task, mesh}), {Id::DrawIndex, "DrawId"}),
    input("gl_DrawIDARB", "int", drawParameters.onlyIn({vertex, Stage::Task, mesh}), {Id::DrawIndex, "DrawId"}),

    // Fragment shaders.
    input("gl_FragCoord", "highp vec4", since(110, 300).onlyIn(fragment), {Id::FragCoord, "FragCoord", "gl_FragCoord"}),
    input("gl_FragCoord", "mediump vec4", since(never, 100).onlyIn(fragment),
          {Id::FragCoord, "FragCoord", "gl_FragCoord"}),
    input("gl_FrontFacing", "bool", always.onlyIn(fragment), {Id::FrontFacing, "Face", "gl_FrontFacing"}),
    input("gl_PointCoord", "mediump vec2", since(120, 100).onlyIn(fragment),
          {Id::PointCoord, "PointCoord", "gl_PointCoord"}),
    output("gl_FragDepth", "highp float", since(110, 300).onlyIn(fragment),
           {Id::FragDepth, "FragDepth", "gl_FragDepth"}),
    output("gl_FragDepthEXT", "highp float", with({EXT_frag_depth}, never, 100).onlyIn(fragment),
           {Id::FragDepth, "FragDepth", "gl_FragDepth"}),
    output("gl_FragColor", "mediump vec4", fragmentColor, {noSpirvId, "FragColor", "fragColor"}),
    output("gl_FragData", "mediump vec4[MaxDrawBuffers]", fragmentColor, {noSpirvId, "FragData", "fragColor"}),
    output("gl_SecondaryFragColorEXT", "mediump vec4", dualSource, {noSpirvId, "SecondaryFragColorEXT"}),
    output("gl_SecondaryFragDataEXT", "mediump vec4[MaxDualSourceDrawBuffersEXT]", dualSource,
           {noSpirvId, "SecondaryFragDataEXT"}),
    output("gl_FragStencilRefARB", "int", with({ARB_shader_stencil_export}, 140, never).onlyIn(fragment),
           {Id::FragStencilRefEXT, "FragStencilRef", "gl_FragStencilRefARB"}),
    input("gl_ClipDistance", "highp float[]", clipDistances.onlyIn(fragment), {Id::ClipDistance, "ClipDistance"}),
    input("gl_CullDistance", "highp float[]", cullDistances.onlyIn(fragment), {Id::CullDistance, "CullDistance"}),
    input("gl_PrimitiveID", "highp int",
          since(150, 320).orWith({EXT_geometry_shader, OES_geometry_shader}, never, 310).onlyIn(fragment),
          {Id::PrimitiveId, "PrimitiveID"}),
    input("gl_Layer", "highp int",
          since(430, 320).orWith({EXT_geometry_shader, OES_geometry_shader}, never, 310).onlyIn(fragment),
          {Id::Layer, "Layer"}),
    input("gl_ViewportIndex", "int", since(430, never).onlyIn(fragment), {Id::ViewportIndex, "ViewportIndex"}),
    input("gl_HelperInvocation", "bool", since(450, 310).onlyIn(fragment), {Id::HelperInvocation, "HelperInvocation"}),
    input("gl_SampleID", "lowp int", samples, {Id::SampleId, "SampleId"}),
    input("gl_SamplePosition", "mediump vec2", samples, {Id::SamplePosition, "SamplePosition"}),
    input("gl_SampleMaskIn", "highp int[]",
          since(400, 320).orWith({ARB_gpu_shader5, NV_gpu_shader5, OES_sample_variables}, 150, 310).onlyIn(fragment),
          {Id::SampleMask, "SampleMaskIn"}),
    output("gl_SampleMask", "highp int[]", samples, {Id::SampleMask, "SampleMaskIn"}),
    uniform("gl_NumSamples", "lowp int", samples.onlyFor(Client::None)),
    input("gl_ShadingRateEXT", "highp int", shadingRate.onlyIn(fragment), {Id::ShadingRateKHR, "ShadingRateKHR"}),
    input("gl_FragSizeEXT", "ivec2", density, {Id::FragSizeEXT, "FragSizeEXT"}),
    input("gl_FragInvocationCountEXT", "int", density, {Id::FragInvocationCountEXT, "FragInvocationCountEXT"}),
    input("gl_FragmentSizeNV", "ivec2", rateImage, {Id::FragmentSizeNV, "FragmentSizeNV"}),
    input("gl_InvocationsPerPixelNV", "int", rateImage, {Id::InvocationsPerPixelNV, "InvocationsPerPixelNV"}),
    input("gl_FragFullyCoveredNV", "bool", with({NV_conservative_raster_underestimation}, 430, never).onlyIn(fragment),
          {Id::FullyCoveredEXT, "FragFullyCoveredNV"}),
    input("gl_BaryCoordEXT", "vec3", barycentricEXT, {Id::BaryCoordKHR, "BaryCoordKHR"}),
    input("gl_BaryCoordNoPerspEXT", "vec3", barycentricEXT, {Id::BaryCoordNoPerspKHR, "BaryCoordNoPerspKHR"}),
    input("gl_BaryCoordNV", "vec3", barycentricNV, {Id::BaryCoordKHR, "BaryCoordKHR"}),
    input("gl_BaryCoordNoPerspNV", "vec3", barycentricNV, {Id::BaryCoordNoPerspKHR, "BaryCoordNoPerspKHR"}),
    input("gl_BaryCoordNoPerspAMD", "vec2", barycentricAMD, {Id::BaryCoordNoPerspAMD, "BaryCoordNoPersp"}),
    input("gl_BaryCoordNoPerspCentroidAMD", "vec2", barycentricAMD,
          {Id::BaryCoordNoPerspCentroidAMD, "BaryCoordNoPerspCentroid"}),
    input("gl_BaryCoordNoPerspSampleAMD", "vec2", barycentricAMD,
          {Id::BaryCoordNoPerspSampleAMD, "BaryCoordNoPerspSample"}),
    input("gl_BaryCoordSmoothAMD", "vec2", barycentricAMD, {Id::BaryCoordSmoothAMD, "BaryCoordSmooth"}),
    input("gl_BaryCoordSmoothCentroidAMD", "vec2", barycentricAMD,
          {Id::BaryCoordSmoothCentroidAMD, "BaryCoordSmoothCentroid"}),
    input("gl_BaryCoordSmoothSampleAMD", "vec2", barycentricAMD,
          {Id::BaryCoordSmoothSampleAMD, "BaryCoordSmoothSample"}),
    input("gl_BaryCoordPullModelAMD", "vec3", barycentricAMD, {Id::BaryCoordPullModelAMD, "BaryCoordPullModel"}),

    // Compute, task and mesh shaders.
    input("gl_GlobalInvocationID", "highp uvec3", workgroups, {Id::GlobalInvocationId, "GlobalInvocationID"}),
    input("gl_LocalInvocationID", "highp uvec3", workgroups, {Id::LocalInvocationId, "LocalInvocationID"}),
    input("gl_LocalInvocationIndex", "highp uint", workgroups, {Id::LocalInvocationIndex, "LocalInvocationIndex"}),
    input("gl_WorkGroupID", "highp uvec3", workgroups, {Id::WorkgroupId, "WorkGroupID"}),
    input("gl_NumWorkGroups", "highp uvec3", workgroups, {Id::NumWorkgroups, "NumWorkGroups"}),
    output("gl_PrimitivePointIndicesEXT", "uint[]", meshEXT.onlyIn(mesh),
           {Id::PrimitivePointIndicesEXT, "PrimitivePointIndicesEXT"}),
    output("gl_PrimitiveLineIndicesEXT", "uvec2[]", meshEXT.onlyIn(mesh),
           {Id::PrimitiveLineIndicesEXT, "PrimitiveLineIndicesEXT"}),
    output("gl_PrimitiveTriangleIndicesEXT", "uvec3[]", meshEXT.onlyIn(mesh),
           {Id::PrimitiveTriangleIndicesEXT, "PrimitiveTriangleIndicesEXT"}),
    output("gl_PrimitiveIndicesNV", "uint[]", meshNV.onlyIn(mesh), {Id::PrimitiveIndicesNV, "PrimitiveIndicesNV"}),
    output("gl_PrimitiveCountNV", "uint", meshNV.onlyIn(mesh), {Id::PrimitiveCountNV, "PrimitiveCountNV"}),
    output("gl_TaskCountNV", "uint", meshNV.onlyIn(Stage::Task), {Id::TaskCountNV, "TaskCountNV"}),
    input("gl_MeshViewCountNV", "uint", meshNV.onlyIn({Stage::Task, mesh}), {Id::MeshViewCountNV, "MeshViewCountNV"}),
    input("gl_MeshViewIndicesNV", "uint[4]", meshNV.onlyIn({Stage::Task, mesh}),
          {Id::MeshViewIndicesNV, "MeshViewIndicesNV"}),
    input("gl_TileOffsetQCOM", "highp uvec2", tiles, {Id::TileOffsetQCOM, unnamed}),
    input("gl_TileDimensionQCOM", "highp uvec3", tiles, {Id::TileDimensionQCOM, unnamed}),
    input("gl_TileApronSizeQCOM", "highp uvec2", tiles, {Id::TileApronSizeQCOM, unnamed}),

    // Tessellation and geometry shaders.
    input("gl_InvocationID", "highp int", always.onlyIn(control), {Id::InvocationId, "InvocationID"}),
    input("gl_InvocationID", "highp int", since(400, 310).orWith({ARB_gpu_shader5, NV_gpu_shader5}).onlyIn(geometry),
          {Id::InvocationId, "InvocationID"}),
    input("gl_PatchVerticesIn", "highp int", always.onlyIn({control, evaluation}),
          {Id::PatchVertices, "PatchVertices"}),
    input("gl_PrimitiveID", "highp int", always.onlyIn({control, evaluation}), {Id::PrimitiveId, "PrimitiveID"}),
    input("gl_TessCoord", "highp vec3", always.onlyIn(evaluation), {Id::TessCoord, "TessCoord"}),
    output("gl_TessLevelOuter", "highp float[4]", always.onlyIn(control), {Id::TessLevelOuter, "TessLevelOuter"},
           Qualifier::Patch),
    input("gl_TessLevelOuter", "highp float[4]", always.onlyIn(evaluation), {Id::TessLevelOuter, "TessLevelOuter"},
          Qualifier::Patch),
    output("gl_TessLevelInner", "highp float[2]", always.onlyIn(control), {Id::TessLevelInner, "TessLevelInner"},
           Qualifier::Patch),
    input("gl_TessLevelInner", "highp float[2]", always.onlyIn(evaluation), {Id::TessLevelInner, "TessLevelInner"},
          Qualifier::Patch),
    output("gl_BoundingBox", "highp vec4[2]", since(never, 320).onlyIn(control), {noSpirvId, "BoundingBox"},
           Qualifier::Patch),
    output("gl_BoundingBoxEXT", "highp vec4[2]", with({EXT_primitive_bounding_box}, never, 310).onlyIn(control),
           {noSpirvId, "BoundingBox"}, Qualifier::Patch),
    output("gl_BoundingBoxOES", "highp vec4[2]", with({OES_primitive_bounding_box}, never, 310).onlyIn(control),
           {noSpirvId, "BoundingBox"}, Qualifier::Patch),
    input("gl_PrimitiveIDIn", "highp int", always.onlyIn(geometry), {Id::PrimitiveId, "PrimitiveID"}),
    output("gl_PrimitiveID", "highp int", always.onlyIn(geometry), {Id::PrimitiveId, "PrimitiveID"}),
    output("gl_Layer", "highp int", always.onlyIn(geometry), {Id::Layer, "Layer"}),
    output("gl_Layer", "int", earlyViewports, {Id::Layer, "Layer"}),
    output("gl_ViewportIndex", "int", since(410, never).orWith({ARB_viewport_array}, 150, never).onlyIn(geometry),
           {Id::ViewportIndex, "ViewportIndex"}),
    output("gl_ViewportIndex", "int", earlyViewports, {Id::ViewportIndex, "ViewportIndex"}),
    output("gl_PrimitiveShadingRateEXT", "highp int", shadingRate.onlyIn({vertex, geometry}),
           {Id::PrimitiveShadingRateKHR, "PrimitiveShadingRateKHR"}),
    output("gl_ViewportMask", "int[]", with({NV_viewport_array2}, 410, never).onlyIn(lastVertexStages),
           {Id::ViewportMaskNV, "ViewportMaskNV"}),
    output("gl_SecondaryPositionNV", "vec4", stereo.onlyIn(lastVertexStages),
           {Id::SecondaryPositionNV, "SecondaryPositionNV"}),
    output("gl_SecondaryViewportMaskNV", "int[]", stereo.onlyIn(lastVertexStages),
           {Id::SecondaryViewportMaskNV, "SecondaryViewportMaskNV"}),
    output("gl_PositionPerViewNV", "vec4[]", perView.onlyIn(lastVertexStages),
           {Id::PositionPerViewNV, "PositionPerViewNV"}),
    output("gl_ViewportMaskPerViewNV", "int[]", perView.onlyIn(lastVertexStages),
           {Id::ViewportMaskPerViewNV, "ViewportMaskPerViewNV"}),

    // Several stages.
    input("gl_ViewIndex", "highp int",
          with({EXT_multiview}, 140, 310).onlyIn({vertex, control, evaluation, geometry, fragment, mesh}),
          {Id::ViewIndex, "ViewIndex"}),
    input("gl_ViewID_OVR", "highp uint", with({OVR_multiview, OVR_multiview2}, 130, 300).onlyIn({vertex, fragment}),
          {Id::ViewIndex, "ViewIndex"}),
    input("gl_DeviceIndex", "highp int", with({EXT_device_group}, 140, 310), {Id::DeviceIndex, "DeviceIndex"}),
    input("gl_SubgroupSize", "mediump uint", subgroups, {Id::SubgroupSize, "SubgroupSize"}, movable),
    input("gl_SubgroupInvocationID", "mediump uint", subgroups, {Id::SubgroupLocalInvocationId, "SubgroupInvocationID"},
          movable),
    input("gl_NumSubgroups", "highp uint", subgroups.onlyIn(workgroupStages), {Id::NumSubgroups, "NumSubgroups"}),
    input("gl_SubgroupID", "highp uint", subgroups.onlyIn(workgroupStages), {Id::SubgroupId, "SubgroupID"}),
    input("gl_SubgroupEqMask", "highp uvec4", ballot, {Id::SubgroupEqMask, "SubgroupEqMask"}, movable),
    input("gl_SubgroupGeMask", "highp uvec4", ballot, {Id::SubgroupGeMask, "SubgroupGeMask"}, movable),
    input("gl_SubgroupGtMask", "highp uvec4", ballot, {Id::SubgroupGtMask, "SubgroupGtMask"}, movable),
    input("gl_SubgroupLeMask", "highp uvec4", ballot, {Id::SubgroupLeMask, "SubgroupLeMask"}, movable),
    input("gl_SubgroupLtMask", "highp uvec4", ballot, {Id::SubgroupLtMask, "SubgroupLtMask"}, movable),
    input("gl_SubGroupEqMaskARB", "uint64_t", ballotARB, {Id::SubgroupEqMask, "SubGroupEqMask"}, movable),
    input("gl_SubGroupGeMaskARB", "uint64_t", ballotARB, {Id::SubgroupGeMask, "SubGroupGeMask"}, movable),
    input("gl_SubGroupGtMaskARB", "uint64_t", ballotARB, {Id::SubgroupGtMask, "SubGroupGtMask"}, movable),
    input("gl_SubGroupLeMaskARB", "uint64_t", ballotARB, {Id::SubgroupLeMask, "SubGroupLeMask"}, movable),
    input("gl_SubGroupLtMaskARB", "uint64_t", ballotARB, {Id::SubgroupLtMask, "SubGroupLtMask"}, movable),
    input("gl_SubGroupInvocationARB", "uint", ballotARB, {Id::SubgroupLocalInvocationId, "SubGroupInvocation"},
          movable),
    input("gl_SubGroupSizeARB", "uint", ballotARB.onlyFor(spirvClients), {Id::SubgroupSize, "SubGroupSize"}, movable),
    {"gl_SubGroupSizeARB", "uint", Storage::Uniform, ballotARB, {Id::SubgroupSize, "SubGroupSize"}},
    input("gl_SIMDGroupSizeAMD", "int", with({AMD_gcn_shader}, 440, never), {Id::SubgroupSize, "SubGroupSize"}),
    input("gl_WarpsPerSMNV", "highp uint", multiprocessors, {Id::WarpsPerSMNV, "WarpsPerSMNV"}),
    input("gl_SMCountNV", "highp uint", multiprocessors, {Id::SMCountNV, "SMCountNV"}),
    input("gl_WarpIDNV", "highp uint", multiprocessors, {Id::WarpIDNV, "WarpIDNV"}, movable),
    input("gl_SMIDNV", "highp uint", multiprocessors, {Id::SMIDNV, "SMIDNV"}, movable),
    input("gl_CoreCountARM", "highp uint", cores, {Id::CoreCountARM, unnamed}),
    input("gl_CoreIDARM", "highp uint", cores, {Id::CoreIDARM, unnamed}),
    input("gl_CoreMaxIDARM", "highp uint", cores, {Id::CoreMaxIDARM, unnamed}),
    input("gl_WarpIDARM", "highp uint", cores, {Id::WarpIDARM, unnamed}),
    input("gl_WarpMaxIDARM", "highp uint", cores, {Id::WarpMaxIDARM, unnamed}),

    // Ray tracing.
    input("gl_LaunchIDEXT", "uvec3", rayEXT, {Id::LaunchIdKHR, "LaunchIdNV"}),
    input("gl_LaunchSizeEXT", "uvec3", rayEXT, {Id::LaunchSizeKHR, "LaunchSizeNV"}),
    input("gl_WorldRayOriginEXT", "vec3", rayEXT.onlyIn(tracedStages), {Id::WorldRayOriginKHR, "WorldRayOriginNV"}),
    input("gl_WorldRayDirectionEXT", "vec3", rayEXT.onlyIn(tracedStages),
          {Id::WorldRayDirectionKHR, "WorldRayDirectionNV"}),
    input("gl_ObjectRayOriginEXT", "vec3", rayEXT.onlyIn(hitStages), {Id::ObjectRayOriginKHR, "ObjectRayOriginNV"}),
    input("gl_ObjectRayDirectionEXT", "vec3", rayEXT.onlyIn(hitStages),
          {Id::ObjectRayDirectionKHR, "ObjectRayDirectionNV"}),
    input("gl_RayTminEXT", "float", rayEXT.onlyIn(tracedStages), {Id::RayTminKHR, "ObjectRayTminNV"}),
    input("gl_RayTmaxEXT", "float", rayEXT.onlyIn(Stage::Intersection), {Id::RayTmaxKHR, "ObjectRayTmaxNV"},
          Qualifier::Volatile),
    input("gl_RayTmaxEXT", "float", rayEXT.onlyIn(tracedStages), {Id::RayTmaxKHR, "ObjectRayTmaxNV"}),
    input("gl_IncomingRayFlagsEXT", "uint", rayEXT.onlyIn(tracedStages),
          {Id::IncomingRayFlagsKHR, "IncomingRayFlagsNV"}),
    input("gl_InstanceCustomIndexEXT", "int", rayEXT.onlyIn(hitStages),
          {Id::InstanceCustomIndexKHR, "InstanceCustomIndexNV"}),
    input("gl_ObjectToWorldEXT", "mat4x3", rayEXT.onlyIn(hitStages), {Id::ObjectToWorldKHR, "ObjectToWorldNV"}),
    input("gl_WorldToObjectEXT", "mat4x3", rayEXT.onlyIn(hitStages), {Id::WorldToObjectKHR, "WorldToObjectNV"}),
    input("gl_HitKindEXT", "uint", rayEXT.onlyIn(surfaceStages), {Id::HitKindKHR, "HitKindNV"}),
    input("gl_LaunchIDNV", "uvec3", rayNV, {Id::LaunchIdKHR, "LaunchIdNV"}),
    input("gl_LaunchSizeNV", "uvec3", rayNV, {Id::LaunchSizeKHR, "LaunchSizeNV"}),
    input("gl_WorldRayOriginNV", "vec3", rayNV.onlyIn(tracedStages), {Id::WorldRayOriginKHR, "WorldRayOriginNV"}),
    input("gl_WorldRayDirectionNV", "vec3", rayNV.onlyIn(tracedStages),
          {Id::WorldRayDirectionKHR, "WorldRayDirectionNV"}),
    input("gl_ObjectRayOriginNV", "vec3", rayNV.onlyIn(tracedStages), {Id::ObjectRayOriginKHR, "ObjectRayOriginNV"}),
    input("gl_ObjectRayDirectionNV", "vec3", rayNV.onlyIn(tracedStages),
          {Id::ObjectRayDirectionKHR, "ObjectRayDirectionNV"}),
    input("gl_RayTminNV", "float", rayNV.onlyIn(tracedStages), {Id::RayTminKHR, "ObjectRayTminNV"}),
    input("gl_RayTmaxNV", "float", rayNV.onlyIn(tracedStages), {Id::RayTmaxKHR, "ObjectRayTmaxNV"}),
    input("gl_IncomingRayFlagsNV", "uint", rayNV.onlyIn(tracedStages), {Id::IncomingRayFlagsKHR, "IncomingRayFlagsNV"}),
    input("gl_InstanceCustomIndexNV", "int", rayNV.onlyIn(hitStages),
          {Id::InstanceCustomIndexKHR, "InstanceCustomIndexNV"}),
    input("gl_ObjectToWorldNV", "mat4x3", rayNV.onlyIn(hitStages), {Id::ObjectToWorldKHR, "ObjectToWorldNV"}),
    input("gl_WorldToObjectNV", "mat4x3", rayNV.onlyIn(hitStages), {Id::WorldToObjectKHR, "WorldToObjectNV"}),
    input("gl_HitKindNV", "uint", rayNV.onlyIn(surfaceStages), {Id::HitKindKHR, "HitKindNV"}),
    input("gl_ObjectToWorld3x4EXT", "mat3x4", rayEXT.onlyIn(hitStages), {Id::ObjectToWorldKHR, unnamed}),
    input("gl_WorldToObject3x4EXT", "mat3x4", rayEXT.onlyIn(hitStages), {Id::WorldToObjectKHR, unnamed}),

    input("gl_PrimitiveID", "int", anyRay.onlyIn(hitStages), {Id::PrimitiveId, "PrimitiveID"}),
    input("gl_InstanceID", "int", anyRay.onlyIn(hitStages), {Id::InstanceId, "InstanceId"}),
    input("gl_GeometryIndexEXT", "int", rayEXT.onlyIn(hitStages), {Id::RayGeometryIndexKHR, "GeometryIndexEXT"}),
    input("gl_CullMaskEXT", "uint", with({EXT_ray_cull_mask}).onlyIn(tracedStages), {Id::CullMaskKHR, unnamed}),
    input("gl_CurrentRayTimeNV", "float", with({NV_ray_tracing_motion_blur}).onlyIn(tracedStages),
          {Id::CurrentRayTimeNV, "CurrentRayTimeNV"}),
    input("gl_HitTriangleVertexPositionsEXT", "vec3[3]", with({EXT_ray_tracing_position_fetch}).onlyIn(surfaceStages),
          {Id::HitTriangleVertexPositionsKHR, unnamed}),
    input("gl_HitMicroTriangleVertexPositionsNV", "vec3[3]", micromaps,
          {Id::HitMicroTriangleVertexPositionsNV, unnamed}),
    input("gl_HitMicroTriangleVertexBarycentricsNV", "vec2[3]", micromaps,
          {Id::HitMicroTriangleVertexBarycentricsNV, unnamed}),
    input("gl_HitKindFrontFacingMicroTriangleNV", "uint", since(460, never),
          {Id::HitKindFrontFacingMicroTriangleNV, "HitKindFrontFacingMicroTriangleNV"}),
    input("gl_HitKindBackFacingMicroTriangleNV", "uint", since(460, never),
          {Id::HitKindBackFacingMicroTriangleNV, "HitKindBackFacingMicroTriangleNV"}),
    input("gl_ClusterIDNV", "int", with({NV_cluster_acceleration_structure}).onlyIn(surfaceStages),
          {Id::ClusterIDNV, "ClusterIDNV"}),
    input("gl_HitIsSphereNV", "bool", sweptSpheres, {Id::HitIsSphereNV, "HitIsSphereNV"}),
    input("gl_HitIsLSSNV", "bool", sweptSpheres, {Id::HitIsLSSNV, "HitIsLSSNV"}),
    input("gl_HitSpherePositionNV", "vec3", sweptSpheres, {Id::HitSpherePositionNV, "HitSpherePositionNV"}),
    input("gl_HitSphereRadiusNV", "float", sweptSpheres, {Id::HitSphereRadiusNV, "HitSphereRadiusNV"}),
    input("gl_HitLSSPositionsNV", "vec3[2]", sweptSpheres, {Id::HitLSSPositionsNV, "HitLSSPositionsNV"}),
    input("gl_HitLSSRadiiNV", "float[2]", sweptSpheres, {Id::HitLSSRadiiNV, "HitLSSRadiiNV"}),

    // The fixed-function pipeline.
    uniform("gl_DepthRange", "gl_DepthRangeParameters", always.onlyFor(Client::None)),
    input("gl_Vertex", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "Vertex"}),
    input("gl_Normal", "vec3", compatibility.onlyIn(vertex), {noSpirvId, "Normal"}),
    input("gl_FogCoord", "float", compatibility.onlyIn(vertex), {noSpirvId, "FogFragCoord"}),
    input("gl_Color", "vec4", compatibility.onlyIn({vertex, fragment}), {noSpirvId, "Color"}),
    input("gl_SecondaryColor", "vec4", compatibility.onlyIn({vertex, fragment}), {noSpirvId, "SecondaryColor"}),
    input("gl_MultiTexCoord0", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord0"}),
    input("gl_MultiTexCoord1", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord1"}),
    input("gl_MultiTexCoord2", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord2"}),
    input("gl_MultiTexCoord3", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord3"}),
    input("gl_MultiTexCoord4", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord4"}),
    input("gl_MultiTexCoord5", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord5"}),
    input("gl_MultiTexCoord6", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord6"}),
    input("gl_MultiTexCoord7", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "MultiTexCoord7"}),
    output("gl_ClipVertex", "vec4", compatibility.onlyIn({vertex, geometry}),
           {noSpirvId, "ClipVertex", "gl_ClipVertex"}),
    output("gl_FrontColor", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "FrontColor"}),
    output("gl_BackColor", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "BackColor"}),
    output("gl_FrontSecondaryColor", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "FrontSecondaryColor"}),
    output("gl_BackSecondaryColor", "vec4", compatibility.onlyIn(vertex), {noSpirvId, "BackSecondaryColor"}),
    output("gl_TexCoord", "vec4[]", compatibility.onlyIn(vertex), {noSpirvId, "TexCoord"}),
    input("gl_TexCoord", "vec4[]", compatibility.onlyIn(fragment), {noSpirvId, "TexCoord"}),
    output("gl_FogFragCoord", "float", compatibility.onlyIn(vertex), {noSpirvId, "FogFragCoord"}),
    input("gl_FogFragCoord", "float", compatibility.onlyIn(fragment), {noSpirvId, "FogFragCoord"}),
    uniform("gl_ModelViewMatrix", "mat4", compatibility),
    uniform("gl_ModelViewMatrixInverse", "mat4", compatibility),
    uniform("gl_ModelViewMatrixTranspose", "mat4", compatibility),
    uniform("gl_ModelViewMatrixInverseTranspose", "mat4", compatibility),
    uniform("gl_ProjectionMatrix", "mat4", compatibility),
    uniform("gl_ProjectionMatrixInverse", "mat4", compatibility),
    uniform("gl_ProjectionMatrixTranspose", "mat4", compatibility),
    uniform("gl_ProjectionMatrixInverseTranspose", "mat4", compatibility),
    uniform("gl_ModelViewProjectionMatrix", "mat4", compatibility),
    uniform("gl_ModelViewProjectionMatrixInverse", "mat4", compatibility),
    uniform("gl_ModelViewProjectionMatrixTranspose", "mat4", compatibility),
    uniform("gl_ModelViewProjectionMatrixInverseTranspose", "mat4", compatibility),
    uniform("gl_TextureMatrix", "mat4[MaxTextureCoords]", compatibility),
    uniform("gl_TextureMatrixInverse", "mat4[MaxTextureCoords]", compatibility),
    uniform("gl_TextureMatrixTranspose", "mat4[MaxTextureCoords]", compatibility),
    uniform("gl_TextureMatrixInverseTranspose", "mat4[MaxTextureCoords]", compatibility),
    uniform("gl_NormalMatrix", "mat3", compatibility),
    uniform("gl_NormalScale", "float", compatibility),
    uniform("gl_ClipPlane", "vec4[MaxClipPlanes]", compatibility),
    uniform("gl_Point", "gl_PointParameters", compatibility),
    uniform("gl_Fog", "gl_FogParameters", compatibility),
    uniform("gl_LightSource", "gl_LightSourceParameters[MaxLights]", compatibility),
    uniform("gl_LightModel", "gl_LightModelParameters", compatibility),
    uniform("gl_TextureEnvColor", "vec4[MaxTextureUnits]", compatibility),
    uniform("gl_FrontMaterial", "gl_MaterialParameters", compatibility),
    uniform("gl_FrontLightModelProduct", "gl_LightModelProducts", compatibility),
    uniform("gl_FrontLightProduct", "gl_LightProducts[MaxLights]", compatibility),
    uniform("gl_BackMaterial", "gl_MaterialParameters", compatibility),
    uniform("gl_BackLightModelProduct", "gl_LightModelProducts", compatibility),
    uniform("gl_BackLightProduct", "gl_LightProducts[MaxLights]", compatibility),
    uniform("gl_EyePlaneS", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_EyePlaneT", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_EyePlaneR", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_EyePlaneQ", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_ObjectPlaneS", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_ObjectPlaneT", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_ObjectPlaneR", "vec4[MaxTextureCoords]", compatibility),
    uniform("gl_ObjectPlaneQ", "vec4[MaxTextureCoords]", compatibility),
};

} // namespace

std::span<const BuiltinRow> builtinRows() { return rows; }

} // namespace kiln::front::glsl
