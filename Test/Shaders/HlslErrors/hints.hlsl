// run: --driver=dxc -spirv -T ps_6_0
Texture2D albedo;
SamplerState linearClamp;
struct Light { float power; };
cbuffer Lights { Light sun; }

float4 main(float2 uv : UV) : SV_Target {
    albedo.Sampel(linearClamp, uv);  // error: ObjectLacksMember  // note: DidYouMean
    albedo.SampleGrad(linearClamp, uv);  // error: ApiArgumentCount  // note: SamplingParameters
    lerp(uv, 1);  // error: NoMatchingIntrinsic  // note: IntrinsicCandidate
    sun.power = 1;  // error: VariableNotWritable
    return tex2D(linearClamp, uv);  // error: UndeclaredIdentifier  // note: Direct3D9Function
}
