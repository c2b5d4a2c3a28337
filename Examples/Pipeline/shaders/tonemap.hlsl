Texture2D<float4> scene : register(t0);
RWTexture2D<float4> display : register(u1);

cbuffer Camera : register(b2) {
    float exposure;
};

[numthreads(8, 8, 1)]
void Tonemap(uint2 pixel : SV_DispatchThreadID) {
    float3 color = scene[pixel].rgb * exposure;
    display[pixel] = float4(color / (color + 1), 1);
}
