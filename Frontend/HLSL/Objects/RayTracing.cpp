// The functions of ray tracing pipelines.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Objects/Methods.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

constexpr Stages tracingStages{Stage::RayGeneration, Stage::ClosestHit, Stage::Miss};

using enum ScalarKind;

RecipeItem stepOf(const ApiCall& call, spv::Op khr, spv::Op nv) {
    return recipe::step(usesNvRayTracing(call.context) ? nv : khr);
}

/// SPV_NV_ray_tracing names a payload by its location.
uint32_t locationOf(Context& context, Variable& payload) {
    const std::vector<Variable*>& all = context.api->sharedVariables;
    return payload.qualifiers.layout.location =
               static_cast<uint32_t>(std::find(all.begin(), all.end(), &payload) - all.begin());
}

/// Ends `operation` with the address of a variable of `storage`, which holds a copy of the last argument meanwhile.
Expr* passByVariable(const ApiCall& call, Steps& steps, Operation& operation, Storage storage) {
    Context& context = call.context;
    const size_t last = call.arguments.size() - 1;
    if (!call.arguments[last]->type->isStruct() || call.arguments[last]->type->containsOpaque())
        return call.wrongArgument(last, "a struct of plain data");
    Expr* data = call.out(last);
    if (data->isError())
        return data;
    const std::string_view name = storage == Storage::RayPayload ? "payload" : "callableData";
    Variable* shared = sharedVariable(context, name, data->type, storage);
    Expr* variable = context.ast.reference(shared, call.loc);
    // Like an `inout` argument, it may be left for the callee to fill: an effect's operand is not warned of.
    Expr* before = Operation(call, recipe::step(spv::Op::CopyObject)).value(data).effect(data->type);
    steps.add(context.ast.assign(variable, before, call.loc));
    if (usesNvRayTracing(context))
        operation.add(recipe::uintConstant(locationOf(context, *shared)));
    else
        operation.pointer(variable);
    steps.add(operation.effect());
    steps.add(context.ast.assign(data, variable, call.loc));
    return steps.finish();
}

Expr* endAnyHit(const ApiCall& call, spv::Op khr, spv::Op nv) {
    call.restrictTo(Stage::AnyHit);
    return call.takes(0) ? Operation(call, stepOf(call, khr, nv)).effect() : call.invalid();
}

} // namespace

Expr* traceRay(const ApiCall& call) {
    constexpr size_t rayArgument = 6;
    if (!call.takes(rayArgument + 2))
        return call.invalid();
    call.restrictTo(tracingStages);
    Steps steps(call.context, call.loc);
    Operation trace(call, stepOf(call, spv::Op::TraceRayKHR, spv::Op::TraceNV));
    trace.value(steps.hold(call.inObject(0, TypeKind::AccelerationStructure, "an acceleration structure")));
    for (size_t argument = 1; argument < rayArgument; ++argument)
        trace.value(steps.hold(call.in(argument, Uint)));
    addRay(call, rayArgument, steps, trace);
    return passByVariable(call, steps, trace, Storage::RayPayload);
}

Expr* callShader(const ApiCall& call) {
    if (!call.takes(2))
        return call.invalid();
    call.restrictTo(tracingStages | Stage::Callable);
    Steps steps(call.context, call.loc);
    Operation execute(call, stepOf(call, spv::Op::ExecuteCallableKHR, spv::Op::ExecuteCallableNV));
    return passByVariable(call, steps, execute.value(steps.hold(call.in(0, Uint))), Storage::CallableData);
}

Expr* reportHit(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(3))
        return call.invalid();
    call.restrictTo(Stage::Intersection);
    Steps steps(context, call.loc);
    Operation report(call, recipe::step(spv::Op::ReportIntersectionKHR));
    report.value(steps.hold(call.in(0, Float))).value(steps.hold(call.in(1, Uint)));
    Expr* attributes = resolveLiteral(context, decay(context, call.arguments[2]));
    if (!attributes->type->isStruct() || attributes->type->containsOpaque())
        return call.wrongArgument(2, "a struct of plain data");
    Variable* variable = sharedVariable(context, "hitAttributes", attributes->type, Storage::HitAttribute);
    steps.add(context.ast.assign(context.ast.reference(variable, call.loc), attributes, call.loc));
    return steps.finish(report.effect(context.types.boolType()));
}

Expr* ignoreHit(const ApiCall& call) {
    return endAnyHit(call, spv::Op::IgnoreIntersectionKHR, spv::Op::IgnoreIntersectionNV);
}

Expr* acceptHitAndEndSearch(const ApiCall& call) {
    return endAnyHit(call, spv::Op::TerminateRayKHR, spv::Op::TerminateRayNV);
}

} // namespace kiln::front::hlsl
