// run: --driver=dxc -spirv -T ps_6_1
float second(nointerpolation float value) { return GetAttributeAtVertex(value, 1); }

float4 main(nointerpolation float flat : FLAT, float smooth : SMOOTH) : SV_Target {
    return second(flat) +
           second(smooth);  // error: VertexAttributeNotAnInput
}
