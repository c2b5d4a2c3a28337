// run: --driver=dxc -spirv -T lib_6_6
// check: OpExecutionMode %hull SpacingFractionalOdd
// check: OpDecorate %out_var_POSITION Location 1
// check: OpControlBarrier
// check: OpIEqual
struct ControlPoint {
    float3 position : POSITION;
};
struct Constants {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float3 center : CENTER;
};

[shader("hull")] [domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
ControlPoint hull(InputPatch<ControlPoint, 4> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

Constants constants(InputPatch<ControlPoint, 4> input, OutputPatch<ControlPoint, 3> output, uint id : SV_PrimitiveID) {
    Constants result = {1, 2, id, input.Length, input[3].position + output[1].position};
    return result;
}

[shader("domain")] [domain("tri")]
float4 domain(Constants patchConstants, OutputPatch<ControlPoint, 3> patch, float2 uv : SV_DomainLocation) : SV_Position {
    return float4(patch[2].position * uv.x + patchConstants.center, patchConstants.inside);
}
