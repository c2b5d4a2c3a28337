// The methods of RayQuery.
#include "HLSL/Objects/Methods.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Objects/SortedTable.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

/// The values are those of SPIR-V's Intersection operand.
enum class Hit : uint8_t { Candidate, Committed, Either, Neither };
enum class Shape : uint8_t { Plain, Negated, Matrix, TransposedMatrix };

struct Getter {
    std::string_view name; ///< without "Candidate" or "Committed"
    spv::Op op{};
    Hit hit{};
    ScalarKind scalar{};
    uint8_t size = 1;
    Shape shape = Shape::Plain;
};

using enum ScalarKind;

constexpr auto getters = sortedByName<Getter>({
    {"RayFlags", spv::Op::RayQueryGetRayFlagsKHR, Hit::Neither, Uint},
    {"RayTMin", spv::Op::RayQueryGetRayTMinKHR, Hit::Neither, Float},
    {"WorldRayOrigin", spv::Op::RayQueryGetWorldRayOriginKHR, Hit::Neither, Float, 3},
    {"WorldRayDirection", spv::Op::RayQueryGetWorldRayDirectionKHR, Hit::Neither, Float, 3},
    {"Type", spv::Op::RayQueryGetIntersectionTypeKHR, Hit::Candidate, Uint},
    {"Status", spv::Op::RayQueryGetIntersectionTypeKHR, Hit::Committed, Uint},
    {"TriangleRayT", spv::Op::RayQueryGetIntersectionTKHR, Hit::Candidate, Float},
    {"RayT", spv::Op::RayQueryGetIntersectionTKHR, Hit::Committed, Float},
    {"ProceduralPrimitiveNonOpaque", spv::Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR, Hit::Candidate, Bool, 1,
     Shape::Negated},
    {"InstanceIndex", spv::Op::RayQueryGetIntersectionInstanceIdKHR, Hit::Either, Uint},
    {"InstanceID", spv::Op::RayQueryGetIntersectionInstanceCustomIndexKHR, Hit::Either, Uint},
    {"InstanceContributionToHitGroupIndex", spv::Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
     Hit::Either, Uint},
    {"GeometryIndex", spv::Op::RayQueryGetIntersectionGeometryIndexKHR, Hit::Either, Uint},
    {"PrimitiveIndex", spv::Op::RayQueryGetIntersectionPrimitiveIndexKHR, Hit::Either, Uint},
    {"ObjectRayOrigin", spv::Op::RayQueryGetIntersectionObjectRayOriginKHR, Hit::Either, Float, 3},
    {"ObjectRayDirection", spv::Op::RayQueryGetIntersectionObjectRayDirectionKHR, Hit::Either, Float, 3},
    {"TriangleBarycentrics", spv::Op::RayQueryGetIntersectionBarycentricsKHR, Hit::Either, Float, 2},
    {"TriangleFrontFace", spv::Op::RayQueryGetIntersectionFrontFaceKHR, Hit::Either, Bool},
    {"ObjectToWorld4x3", spv::Op::RayQueryGetIntersectionObjectToWorldKHR, Hit::Either, Float, 3, Shape::Matrix},
    {"ObjectToWorld3x4", spv::Op::RayQueryGetIntersectionObjectToWorldKHR, Hit::Either, Float, 3,
     Shape::TransposedMatrix},
    {"WorldToObject4x3", spv::Op::RayQueryGetIntersectionWorldToObjectKHR, Hit::Either, Float, 3, Shape::Matrix},
    {"WorldToObject3x4", spv::Op::RayQueryGetIntersectionWorldToObjectKHR, Hit::Either, Float, 3,
     Shape::TransposedMatrix},
});

Operation onQuery(const ApiCall& call, spv::Op op) {
    Operation operation(call, recipe::step(op));
    operation.pointer(call.object);
    return operation;
}

Expr* callGetter(const ApiCall& call) {
    Context& context = call.context;
    constexpr size_t prefixSize = std::string_view("Candidate").size();
    const Hit hit = call.name.starts_with("Candidate")   ? Hit::Candidate
                    : call.name.starts_with("Committed") ? Hit::Committed
                                                         : Hit::Neither;
    const Getter* getter = findRow(getters, call.name.substr(hit == Hit::Neither ? 0 : prefixSize));
    if (!getter || (getter->hit != hit && (getter->hit != Hit::Either || hit == Hit::Neither)))
        return call.noSuchMethod(
            {"TraceRayInline", "Proceed", "Abort", "CommitNonOpaqueTriangleHit", "CommitProceduralPrimitiveHit"});
    if (!call.takes(0))
        return call.invalid();

    Operation get = onQuery(call, getter->op);
    if (hit != Hit::Neither && getter->op != spv::Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR)
        get.add(recipe::uintConstant(static_cast<uint32_t>(hit)));
    const Type* type = getter->shape >= Shape::Matrix ? context.types.matrix(Float, 4, getter->size)
                                                      : context.types.scalarOrVector(getter->scalar, getter->size);
    Expr* value = get.result(type);
    if (getter->shape == Shape::Negated)
        return context.ast.unary(Op::LogicalNot, value, type, call.loc);
    return getter->shape == Shape::TransposedMatrix ? transposed(context, value) : value;
}

Expr* traceRayInline(const ApiCall& call) {
    if (!call.takes(4))
        return call.invalid();
    Steps steps(call.context, call.loc);
    Operation initialize = onQuery(call, spv::Op::RayQueryInitializeKHR);
    initialize.value(call.inObject(0, TypeKind::AccelerationStructure, "an acceleration structure"));
    initialize.value(arithmetic(call.context, Op::BitOr, call.in(1, Uint), call.object->type->count));
    initialize.value(call.in(2, Uint));
    addRay(call, 3, steps, initialize);
    return steps.finish(initialize.effect());
}

} // namespace

void addRay(const ApiCall& call, size_t argument, Steps& steps, Operation& operation) {
    const Type* type = rayDescType(call.context);
    Expr* ray = steps.hold(call.in(argument, type));
    for (uint32_t member = 0; member < type->members().size(); ++member)
        operation.value(call.context.ast.member(ray, member, call.loc));
}

Expr* callRayQueryMethod(const ApiCall& call) {
    if (call.name == "TraceRayInline")
        return traceRayInline(call);
    if (call.name == "Proceed")
        return call.takes(0) ? onQuery(call, spv::Op::RayQueryProceedKHR).effect(call.context.types.boolType())
                             : call.invalid();
    if (call.name == "Abort")
        return call.takes(0) ? onQuery(call, spv::Op::RayQueryTerminateKHR).effect() : call.invalid();
    if (call.name == "CommitNonOpaqueTriangleHit")
        return call.takes(0) ? onQuery(call, spv::Op::RayQueryConfirmIntersectionKHR).effect() : call.invalid();
    if (call.name != "CommitProceduralPrimitiveHit")
        return callGetter(call);
    if (!call.takes(1))
        return call.invalid();
    return onQuery(call, spv::Op::RayQueryGenerateIntersectionKHR).value(call.in(0, Float)).effect();
}

} // namespace kiln::front::hlsl
