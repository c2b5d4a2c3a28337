// run: --driver=dxc -spirv -T lib_6_6 -fspv-target-env=vulkan1.3 -fvk-invert-y
// check: OpExecutionMode %mesh OutputPrimitivesEXT 2
// check: OpVariable .* TaskPayloadWorkgroupEXT
// check: OpEmitMeshTasksEXT
// check: OpSetMeshOutputsEXT
// check: OpFNegate
struct Payload {
    float heights[8];
};
struct Vertex {
    float4 position : SV_Position;
    float2 clip : SV_ClipDistance;
    float3 color : COLOR;
};
struct Primitive {
    bool isCulled : SV_CullPrimitive;
    uint material : MATERIAL;
};

groupshared Payload outgoing;

[shader("amplification")] [numthreads(8, 1, 1)]
void amplify(uint thread : SV_GroupIndex) {
    outgoing.heights[thread] = thread;
    DispatchMesh(2, 1, 1, outgoing);
}

void describe(uint thread, out Primitive primitive) {
    primitive.isCulled = thread == 1;
    primitive.material = thread;
}
void shade(uint thread, out vertices Vertex corners[4]) { corners[thread].color.rg = thread; }

[shader("mesh")] [numthreads(4, 1, 1)] [outputtopology("triangle")]
void mesh(uint thread : SV_GroupIndex, in payload Payload incoming, out vertices Vertex corners[4],
          out primitives Primitive faces[2], out indices uint3 triangles[2]) {
    SetMeshOutputCounts(4, 2);
    corners[thread] = (Vertex)0;
    corners[thread].position.y = incoming.heights[thread];
    sincos(thread, corners[thread].clip[1], corners[thread].color.b);
    shade(thread, corners);
    if (thread < 2)
        describe(thread, faces[thread]);
    triangles[thread & 1] = uint3(0, 1, 2) + (thread & 1);
}
