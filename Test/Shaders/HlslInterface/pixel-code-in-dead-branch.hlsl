// run: --driver=dxc -spirv -T vs_6_0
// run: --driver=dxc -spirv -T vs_6_0 -O0
// check-not: OpKill|OpFwidth
float4 shade(float4 color, bool isPixel) {
    if (isPixel) {
        clip(color.a - 0.5);
        color += fwidth(color);
    }
    return color;
}

float4 main(float4 color : COLOR) : SV_Position { return shade(color, false); }
