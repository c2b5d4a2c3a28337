// The builtin constants and functions that tie HLSL to a pipeline.
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Objects/SortedTable.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

struct ValueRow {
    std::string_view name;
    uint32_t value = 0;
    ObjectVariant heap = ObjectVariant::None;
};

constexpr auto globalValues = sortedByName<ValueRow>({
    {"ResourceDescriptorHeap", 0, ObjectVariant::ResourceHeap},
    {"SamplerDescriptorHeap", 0, ObjectVariant::SamplerHeap},
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400},
    {"RAYQUERY_FLAG_NONE", 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"HIT_KIND_NONE", 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF},
    {"UAV_MEMORY", uavMemoryFlag},
    {"GROUP_SHARED_MEMORY", 0x2},
    {"NODE_INPUT_MEMORY", 0x4},
    {"NODE_OUTPUT_MEMORY", 0x8},
    {"ALL_MEMORY", 0xF},
    {"GROUP_SYNC", 0x1},
    {"GROUP_SCOPE", 0x2},
    {"DEVICE_SCOPE", 0x4},
});

constexpr auto vkValues = sortedByName<ValueRow>({
    {"CrossDeviceScope", uint32_t(spv::Scope::CrossDevice)},
    {"DeviceScope", uint32_t(spv::Scope::Device)},
    {"WorkgroupScope", uint32_t(spv::Scope::Workgroup)},
    {"SubgroupScope", uint32_t(spv::Scope::Subgroup)},
    {"InvocationScope", uint32_t(spv::Scope::Invocation)},
    {"QueueFamilyScope", uint32_t(spv::Scope::QueueFamily)},
});

/// Typedefs of uint, for the constants above.
constexpr std::string_view flagTypes[] = {"RAY_FLAG",       "RAYQUERY_FLAG",    "COMMITTED_STATUS",
                                          "CANDIDATE_TYPE", "MEMORY_TYPE_FLAG", "BARRIER_SEMANTIC_FLAG"};

using Handler = Expr* (*)(const ApiCall&);

struct FunctionRow {
    std::string_view name;
    Handler handler = nullptr;
    ApiNameKind kind = ApiNameKind::Function;
};

Expr* refuse(const ApiCall& call) { return call.unsupported("'" + std::string(call.name) + "'"); }

constexpr auto globalFunctions = sortedByName<FunctionRow>({
    {"TraceRay", traceRay},
    {"CallShader", callShader},
    {"ReportHit", reportHit},
    {"IgnoreHit", ignoreHit},
    {"AcceptHitAndEndSearch", acceptHitAndEndSearch},
    {"SetMeshOutputCounts", setMeshOutputCounts},
    {"DispatchMesh", dispatchMesh},
    {"GetAttributeAtVertex", getAttributeAtVertex},
    {"IsHelperLane", isHelperLane},
    {"Barrier", barrier},
    {"abort", refuse},
    {"GetRenderTargetSampleCount", refuse},
    {"GetRenderTargetSamplePosition", refuse},
    {"InterlockedCompareStoreFloatBitwise", refuse},
    {"InterlockedCompareExchangeFloatBitwise", refuse},

});

constexpr auto vkFunctions = sortedByName<FunctionRow>({
    {"ReadClock", readClock},
    {"RawBufferLoad", rawBufferLoad, ApiNameKind::FunctionTemplate},
    {"RawBufferStore", rawBufferStore, ApiNameKind::FunctionTemplate},
    {"static_pointer_cast", staticPointerCast, ApiNameKind::FunctionTemplate},
    {"reinterpret_pointer_cast", reinterpretPointerCast, ApiNameKind::FunctionTemplate},
    {"ext_execution_mode", requestExecutionMode},
    {"ext_execution_mode_id", requestExecutionMode},
});

const ValueRow* findValue(std::string_view name, bool isInVk) {
    return isInVk ? findRow(vkValues, name) : findRow(globalValues, name);
}

FunctionRow findFunction(const Context& context, std::string_view name, bool isInVk) {
    if (const FunctionRow* row = isInVk ? findRow(vkFunctions, name) : findRow(globalFunctions, name))
        return *row;
    if (!isInVk && isInputFunction(name))
        return {name, callInputFunction};
    if (!isInVk && context.hlsl.dx9Compatible && isLegacySampling(name))
        return {name, callLegacySampling};
    return {name, nullptr, ApiNameKind::None};
}

} // namespace

bool isFlagType(std::string_view name) { return std::ranges::count(flagTypes, name) != 0; }

ApiNameKind classifyApiName(const Context& context, std::string_view name, bool isInVk) {
    if (const ApiNameKind kind = classifyObjectType(context, name, isInVk); kind != ApiNameKind::None)
        return kind;
    if (!isInVk && isFlagType(name))
        return ApiNameKind::Type;
    return findValue(name, isInVk) ? ApiNameKind::Value : findFunction(context, name, isInVk).kind;
}

const Type* apiType(Context& context, const ApiName& name, TemplateArguments arguments) {
    return isFlagType(name.name.text()) ? context.types.uintType() : objectType(context, name, arguments);
}

Expr* apiValue(Context& context, const ApiName& name) {
    const ValueRow& row = *findValue(name.name.text(), name.isInVk);
    if (row.heap == ObjectVariant::None)
        return context.ast.uintConstant(row.value, name.loc);
    return context.ast.expr<Construct>(frontEndType(context, row.heap, row.name), name.loc);
}

Expr* callApiFunction(Context& context, const ApiName& name, TemplateArguments templateArguments, Arguments arguments) {
    const ApiCall call{context, name.name.text(), nullptr, templateArguments, arguments, name.loc};
    if (std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) { return argument->isError(); }))
        return call.invalid();
    return findFunction(context, call.name, name.isInVk).handler(call);
}

} // namespace kiln::front::hlsl
