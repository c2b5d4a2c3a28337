// run: --driver=dxc -spirv -T lib_6_5 -fspv-target-env=vulkan1.2
// check: OpTraceRayKHR
// check: OpExecuteCallableKHR
// check: OpReportIntersectionKHR
// check: OpStore
// check: OpIgnoreIntersectionKHR
struct Payload {
    float3 color;
};
struct Record {
    float3 tint;
};

RaytracingAccelerationStructure scene;
RWTexture2D<float4> picture;
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate() {
    RayDesc ray = {float3(0, 0, 0), 0.1, float3(DispatchRaysIndex()), 100};
    Payload result = (Payload)0;
    TraceRay(scene, RAY_FLAG_CULL_OPAQUE, 0xFF, 0, 1, 0, ray, result);
    CallShader(0, result);
    picture[DispatchRaysIndex().xy] = float4(result.color, 1);
}

[shader("intersection")]
void intersect() {
    BuiltInTriangleIntersectionAttributes attributes = {ObjectRayOrigin().xy};
    ReportHit(RayTCurrent(), 0, attributes);
}

[shader("anyhit")]
void anyHit(inout Payload result, BuiltInTriangleIntersectionAttributes attributes) {
    result.color = mul(ObjectToWorld3x4(), float4(attributes.barycentrics, InstanceID(), HitKind()));
    IgnoreHit();
}

[shader("callable")]
void tint(inout Payload result) { result.color *= record.tint; }
