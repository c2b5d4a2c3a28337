// Calls that belong to one stage: geometry streams, mesh and amplification shaders, and per-vertex pixel inputs.
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

Function* declareStreamFunction(Context& context, std::string_view name, std::initializer_list<const Type*> types) {
    Function* function = context.ast.function(context.names.intern(name), context.types.voidType(), {});
    function->parameters = context.arena.array<Variable*>(types.size());
    size_t index = 0;
    for (const Type* type : types) {
        const Name parameter = context.names.intern(index == 0 ? "stream" : "vertex");
        function->parameters[index++] = context.ast.variable(parameter, type, Storage::ParameterIn, {});
    }
    appendDefinition(context, *function);
    return function;
}

/// Their bodies are written once the entry points are known.
const StreamFunctions& functionsOf(Context& context, const Type* stream) {
    for (const StreamFunctions& functions : context.api->streamFunctions)
        if (functions.stream == stream)
            return functions;
    return context.api->streamFunctions.emplace_back(
        StreamFunctions{stream, declareStreamFunction(context, "@Append", {stream, stream->element}),
                        declareStreamFunction(context, "@RestartStrip", {stream})});
}

} // namespace

Expr* callStreamMethod(const ApiCall& call) {
    Context& context = call.context;
    const bool appends = call.name == "Append";
    if (!appends && call.name != "RestartStrip")
        return call.noSuchMethod({"Append", "RestartStrip"});
    if (!call.takes(appends ? 1 : 0))
        return call.invalid();
    call.restrictTo(Stage::Geometry);
    const Type* stream = call.object->type;
    const std::array arguments{call.object, appends ? call.in(0, stream->element) : nullptr};
    const StreamFunctions& functions = functionsOf(context, stream);
    return context.ast.call(context.current.function, appends ? functions.append : functions.restartStrip,
                            std::span(arguments).first(appends ? 2 : 1), call.loc);
}

Expr* setMeshOutputCounts(const ApiCall& call) {
    if (!call.takes(2))
        return call.invalid();
    call.restrictTo(Stage::Mesh);
    Operation set(call, recipe::step(spv::Op::SetMeshOutputsEXT));
    set.value(call.in(0, ScalarKind::Uint));
    return set.value(call.in(1, ScalarKind::Uint)).effect();
}

Expr* dispatchMesh(const ApiCall& call) {
    Context& context = call.context;
    constexpr size_t payloadArgument = 3;
    if (!call.takes(payloadArgument + 1))
        return call.invalid();
    call.restrictTo(Stage::Task);
    Steps steps(context, call.loc);
    Operation emit(call, recipe::step(spv::Op::EmitMeshTasksEXT));
    for (size_t axis = 0; axis < payloadArgument; ++axis)
        emit.value(call.in(axis, ScalarKind::Uint));

    // A groupshared variable becomes the payload, once this call proves reachable. Anything else is copied to one.
    Expr* payload = resolveLiteral(context, decay(context, call.arguments[payloadArgument]));
    if (!payload->is<VariableRef>() || payload->storage != Storage::Shared) {
        Variable* variable = sharedVariable(context, "payload", payload->type, Storage::TaskPayload);
        Expr* copy = context.ast.reference(variable, call.loc);
        steps.add(context.ast.assign(copy, payload, call.loc));
        payload = copy;
    }
    using enum spv::MemorySemantics;
    steps.add(controlBarrier(context, spv::Scope::Workgroup, AcquireRelease | WorkgroupMemory, call.loc));
    return steps.finish(emit.pointer(payload).effect());
}

/// The first operand is redirected to the three vertices' values when the entry point's inputs are known.
Expr* getAttributeAtVertex(const ApiCall& call) {
    if (!call.takes(2))
        return call.invalid();
    call.restrictTo(Stage::Fragment);
    Operation read(call, recipe::step(spv::Op::CopyObject));
    read.value(call.arguments[0]);
    return read.value(call.in(1, ScalarKind::Uint)).result(call.arguments[0]->type);
}

Expr* readClock(const ApiCall& call) {
    if (!call.takes(1))
        return call.invalid();
    Expr* scope = call.in(0, ScalarKind::Uint);
    if (!scope->is<Constant>())
        return call.wrongArgument(0, "a constant scope");
    return Operation(call, recipe::step(spv::Op::ReadClockKHR))
        .value(scope)
        .effect(call.context.types.scalar(ScalarKind::Uint64));
}

/// Barrier(kinds of memory, flags). Vulkan cannot order one resource alone, so a resource stands for UAV_MEMORY.
Expr* barrier(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(2))
        return call.invalid();
    const bool isOnResource = isWritableResource(call.arguments[0]->type);
    Operation wait(call, recipe::step(Procedure::FlaggedBarrier));
    for (Expr* mask : {isOnResource ? context.ast.uintConstant(uavMemoryFlag, call.loc) : call.in(0, ScalarKind::Uint),
                       call.in(1, ScalarKind::Uint)})
        wait.value(requireConstantInteger(context, mask, "a mask of flags") ? mask : call.invalid());
    return wait.effect();
}

} // namespace kiln::front::hlsl
