// run: -V --target-env vulkan1.1
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_ARB_shader_ballot : require
layout(binding = 0) buffer Data { vec2 f; uint u; bool b; };

void main() {
    f = subgroupExclusiveAdd(f);  // check: OpGroupNonUniformFAdd %v2float %uint_3 ExclusiveScan
    u = subgroupClusteredMax(u, 4);  // check: OpGroupNonUniformUMax %uint %uint_3 ClusteredReduce %\w+ %uint_4
    b = subgroupXor(b);  // check: OpGroupNonUniformLogicalXor
    u = subgroupBallotBitCount(subgroupBallot(b));  // check: OpGroupNonUniformBallotBitCount %uint %uint_3 Reduce
    f = subgroupQuadSwapVertical(f);  // check: OpGroupNonUniformQuadSwap %v2float %uint_3 %\w+ %uint_1
    f = readFirstInvocationARB(f);  // check: OpSubgroupFirstInvocationKHR %float
    // check: OpSubgroupFirstInvocationKHR %float
}
