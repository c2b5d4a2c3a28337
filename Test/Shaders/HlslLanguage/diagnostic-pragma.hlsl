// run: --driver=dxc -spirv -T ps_6_0
float3 quiet(float4 color) {
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wconversion"
    return color;
#pragma dxc diagnostic pop
}

float3 loud(float4 color) { return color; }  // warning: ImplicitTruncation

float3 main(float4 color : COLOR) : SV_Target { return quiet(color) + loud(color); }
