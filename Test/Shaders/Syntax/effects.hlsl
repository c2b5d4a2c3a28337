// run: --driver=dxc -T ps_6_0 -spirv
float4 tint : COLOR < string UIName = "Tint"; >; // warning: EffectSyntaxIgnored
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; }; // warning: EffectSyntaxIgnored
sampler old = sampler_state { Texture = <diffuse>; }; // warning: EffectSyntaxIgnored
float4 main() : SV_Target { return tint; }
technique11 Draw { pass First { SetPixelShader(CompileShader(ps_5_0, main())); } } // warning: EffectSyntaxIgnored
