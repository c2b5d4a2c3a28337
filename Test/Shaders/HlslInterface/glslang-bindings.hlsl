// run: -D -V -S frag -e main --hlsl-iomap --auto-map-bindings --shift-texture-binding 10 --shift-sampler-binding 20
// check: OpDecorate %stated Binding 10
// check: OpDecorate %linearClamp Binding 20
// check: OpDecorate %automatic Binding 11
Texture2D unused;
Texture2D stated : register(t0);
Texture2D automatic;
SamplerState linearClamp;

float4 main(float2 uv : UV) : SV_Target { return stated.Sample(linearClamp, uv) + automatic.Sample(linearClamp, uv); }
