// run: --driver=dxc -spirv -T ps_6_1
float4 main(nointerpolation float4 color : COLOR) : SV_Target {
    return GetAttributeAtVertex(color * 2, 0);  // error: VertexAttributeNotAnInput
}
