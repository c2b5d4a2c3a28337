// run: --driver=dxc -spirv -T lib_6_4 -fspv-target-env=vulkan1.2
// check: OpTraceRayKHR
// A payload that only the hit and miss shaders fill draws no warning.
RaytracingAccelerationStructure scene;
RWTexture2D<float4> image;

struct [raypayload] Payload {
    float4 color : read(caller) : write(closesthit, miss);
};

[shader("raygeneration")]
void generate() {
    Payload payload;
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 0, 0, (RayDesc)1, payload);
    image[DispatchRaysIndex().xy] = payload.color;
}
