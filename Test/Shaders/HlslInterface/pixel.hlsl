// run: --driver=dxc -spirv -T ps_6_1 -fvk-use-dx-position-w
// check: OpExecutionMode %main DepthGreater
// check: OpDecorate %in_var_ID Flat
// check: OpFDiv
// check: InterpolateAtCentroid %in_var_COLOR
struct Input {
    float4 position : SV_Position;
    float4 color : COLOR;
    nointerpolation float3 corner : CORNER;
    uint id : ID;
    uint coverage : SV_Coverage;
};

float4 atCentroid(Input input) { return EvaluateAttributeCentroid(input.color); }

float4 main(Input input, float3 weights : SV_Barycentrics, out float depth : SV_DepthGreaterEqual) : SV_Target2 {
    depth = input.position.w + input.id + input.coverage;
    return atCentroid(input) * dot(GetAttributeAtVertex(input.corner, 2), weights);
}
