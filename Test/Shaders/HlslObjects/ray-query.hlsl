// run: --driver=dxc -spirv -T cs_6_5 -fspv-target-env=vulkan1.2
// check: OpRayQueryInitializeKHR .* %uint_5 %uint_255
// check: OpRayQueryProceedKHR
// check: OpRayQueryGenerateIntersectionKHR
// check: OpTranspose
RaytracingAccelerationStructure scene;
RWBuffer<float4> results;

void commit(inout RayQuery<RAY_FLAG_FORCE_OPAQUE> query) {
    if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE && query.CandidateProceduralPrimitiveNonOpaque())
        query.CommitProceduralPrimitiveHit(query.RayTMin());
}

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = {0, 0, 0, 0.1, 0, 0, 1, 100};
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 0xFF, ray);
    while (query.Proceed())
        commit(query);
    results[query.CommittedInstanceID()] = query.CommittedObjectToWorld3x4()[1];
}
