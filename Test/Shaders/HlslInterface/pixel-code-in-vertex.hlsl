// run: --driver=dxc -spirv -T vs_6_0
float4 main(float4 color : COLOR) : SV_Position {
    clip(color.a);  // error: DiscardOutsidePixelShader
    return ddx(color);  // error: DerivativeWithoutNeighbours
}
