// run: --driver=dxc -spirv -T vs_6_0 --reflect -
// run: -V -S vert --amb --reflect -
// golden
struct Vertex { float3 position : POSITION; float2 uv : TEXCOORD3; };
struct Interpolated { float4 position : SV_Position; float2 uv : TEXCOORD0; };

float4x4 projection;
StructuredBuffer<float4> offsets : register(t1, space2);

Interpolated main(Vertex vertex, uint instance : SV_InstanceID) {
    Interpolated result = { mul(projection, float4(vertex.position, 1) + offsets[instance]), vertex.uv };
    return result;
}
