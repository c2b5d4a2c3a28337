// run: --driver=dxc -spirv -T ps_6_0
texture legacy;  // warning: EffectObjectIgnored
BlendState additive;  // warning: EffectObjectIgnored

// The names of those types are free for other uses.
Texture2D Texture;
float4 PixelShader(Texture2D texture) { return texture.Load(0); }

float4 main() : SV_Target { return PixelShader(Texture); }
