// run: --driver=dxc -spirv -T ps_6_0 -E main -fspv-preserve-bindings -fspv-preserve-interface
// check: OpEntryPoint .*%in_var_TEXCOORD
// check: %unusedTexture = OpVariable
Texture2D unusedTexture;

float4 main(float2 uv : TEXCOORD) : SV_Target { return 1; }
