// The functions of ray tracing pipelines.
#include "HLSL/Conversions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Objects/Methods.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

constexpr Stages tracingStages{Stage::RayGeneration, Stage::ClosestHit, Stage::Miss};

using enum ScalarKind;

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
    Expr* variable = context.ast.reference(sharedVariable(context, name, data->type, storage), call.loc);
    steps.add(context.ast.assign(variable, data, call.loc));
    steps.add(operation.pointer(variable).effect());
    steps.add(context.ast.assign(data, variable, call.loc));
    return steps.finish();
}

Expr* endAnyHit(const ApiCall& call, spv::Op op) {
    call.restrictTo(Stage::AnyHit);
    return call.takes(0) ? Operation(call, recipe::step(op)).effect() : call.invalid();
}

} // namespace

Expr* traceRay(const ApiCall& call) {
    constexpr size_t rayArgument = 6;
    if (!call.takes(rayArgument + 2))
        return call.invalid();
    call.restrictTo(tracingStages);
    Steps steps(call.context, call.loc);
    Operation trace(call, recipe::step(spv::Op::TraceRayKHR));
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
    Operation execute(call, recipe::step(spv::Op::ExecuteCallableKHR));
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

Expr* ignoreHit(const ApiCall& call) { return endAnyHit(call, spv::Op::IgnoreIntersectionKHR); }

Expr* acceptHitAndEndSearch(const ApiCall& call) { return endAnyHit(call, spv::Op::TerminateRayKHR); }

} // namespace kiln::front::hlsl
