// The functions that read a builtin input variable: those of ray tracing, and a lane's place in its wave.
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/SortedTable.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

constexpr Stages hitStages{Stage::Intersection, Stage::AnyHit, Stage::ClosestHit};
constexpr Stages rayStages = hitStages | Stage::Miss;
constexpr Stages tracingPipeline = rayStages | Stages{Stage::RayGeneration, Stage::Callable};
constexpr Stages anyStage = Stages::fromBits(UINT16_MAX);

struct InputFunction {
    std::string_view name;
    Builtin builtin{};
    Stages stages{};
    ScalarKind scalar{};
    uint8_t size = 1;
    uint8_t rows = 0; ///< of a matrix, which SPIR-V has as 4x3
};

using enum spv::BuiltIn;
using enum ScalarKind;

constexpr auto inputFunctions = sortedByName<InputFunction>({
    {"DispatchRaysIndex", {LaunchIdKHR, "LaunchIdNV"}, tracingPipeline, Uint, 3},
    {"DispatchRaysDimensions", {LaunchSizeKHR, "LaunchSizeNV"}, tracingPipeline, Uint, 3},
    {"WorldRayOrigin", {WorldRayOriginKHR, "WorldRayOriginNV"}, rayStages, Float, 3},
    {"WorldRayDirection", {WorldRayDirectionKHR, "WorldRayDirectionNV"}, rayStages, Float, 3},
    {"RayTMin", {RayTminKHR, "ObjectRayTminNV"}, rayStages, Float},
    {"RayTCurrent", {RayTmaxKHR, "ObjectRayTmaxNV"}, rayStages, Float},
    {"RayFlags", {IncomingRayFlagsKHR, "IncomingRayFlagsNV"}, rayStages, Uint},
    {"InstanceIndex", {InstanceId, "InstanceId"}, hitStages, Uint},
    {"InstanceID", {InstanceCustomIndexKHR, "InstanceCustomIndexNV"}, hitStages, Uint},
    {"GeometryIndex", {RayGeometryIndexKHR, "GeometryIndex"}, hitStages, Uint},
    {"PrimitiveIndex", {PrimitiveId, "PrimitiveID"}, hitStages, Uint},
    {"ObjectRayOrigin", {ObjectRayOriginKHR, "ObjectRayOriginNV"}, hitStages, Float, 3},
    {"ObjectRayDirection", {ObjectRayDirectionKHR, "ObjectRayDirectionNV"}, hitStages, Float, 3},
    {"ObjectToWorld", {ObjectToWorldKHR, "ObjectToWorldNV"}, hitStages, Float, 3, 3},
    {"ObjectToWorld3x4", {ObjectToWorldKHR, "ObjectToWorldNV"}, hitStages, Float, 3, 3},
    {"ObjectToWorld4x3", {ObjectToWorldKHR, "ObjectToWorldNV"}, hitStages, Float, 3, 4},
    {"WorldToObject", {WorldToObjectKHR, "WorldToObjectNV"}, hitStages, Float, 3, 3},
    {"WorldToObject3x4", {WorldToObjectKHR, "WorldToObjectNV"}, hitStages, Float, 3, 3},
    {"WorldToObject4x3", {WorldToObjectKHR, "WorldToObjectNV"}, hitStages, Float, 3, 4},
    {"HitKind", {HitKindKHR, "HitKindNV"}, {Stage::AnyHit, Stage::ClosestHit}, Uint},
    {"GetGroupWaveCount", {NumSubgroups, "NumSubgroups"}, groupStages, Uint},
    {"GetGroupWaveIndex", {SubgroupId, "SubgroupID"}, groupStages, Uint},
    {"WaveGetLaneCount", {SubgroupSize, "SubgroupSize"}, anyStage, Uint},
    {"WaveGetLaneIndex", {SubgroupLocalInvocationId, "SubgroupInvocationID"}, anyStage, Uint},
});

} // namespace

bool isInputFunction(std::string_view name) { return findRow(inputFunctions, name) != nullptr; }

Expr* callInputFunction(const ApiCall& call) {
    Context& context = call.context;
    const InputFunction& row = *findRow(inputFunctions, call.name);
    if (!call.takes(0))
        return call.invalid();
    call.restrictTo(row.stages);
    const Type* type =
        row.rows ? context.types.matrix(row.scalar, 4, row.size) : context.types.scalarOrVector(row.scalar, row.size);
    Variable* variable = sharedVariable(context, row.builtin.dumpName, type, Storage::Input);
    variable->qualifiers.builtin = &row.builtin;
    Expr* value = context.ast.reference(variable, call.loc);
    return row.rows == 3 ? transposed(context, value) : value;
}

Variable* helperInvocation(Context& context) {
    static constexpr Builtin builtin{spv::BuiltIn::HelperInvocation, "HelperInvocation"};
    Variable* variable = sharedVariable(context, builtin.dumpName, context.types.boolType(), Storage::Input);
    variable->qualifiers.builtin = &builtin;
    variable->qualifiers.flags.set(Qualifier::Volatile, context.options.target.spirv >= SpirvVersion::V1_6);
    return variable;
}

/// Only from SPIR-V 1.6 on does the builtin variable show that an invocation has been demoted.
Expr* isHelperLane(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(0))
        return call.invalid();
    if (context.unit.stage != Stage::Fragment)
        return context.ast.boolConstant(false, call.loc);
    if (context.options.target.spirv >= SpirvVersion::V1_6)
        return context.ast.reference(helperInvocation(context), call.loc);
    return Operation(call, recipe::step(spv::Op::IsHelperInvocationEXT)).effect(context.types.boolType());
}

} // namespace kiln::front::hlsl
