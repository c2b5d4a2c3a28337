// run: --driver=dxc -spirv -T lib_6_3 -fspv-extension=SPV_NV_ray_tracing
// check: OpCapability RayTracingNV
// check: OpDecorate %payload Location 0
// check: OpTraceNV .* %uint_0$
// check: OpTerminateRayNV
struct Payload {
    float distance;
};
RaytracingAccelerationStructure scene;
RWBuffer<float> distances;

[shader("raygeneration")]
void generate() {
    Payload result = {0};
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, (RayDesc)1, result);
    distances[0] = result.distance;
}

[shader("anyhit")]
void accept(inout Payload result, BuiltInTriangleIntersectionAttributes attributes) {
    result.distance = RayTCurrent();
    AcceptHitAndEndSearch();
}
