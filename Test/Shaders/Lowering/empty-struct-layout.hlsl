// run: --driver=dxc -spirv -T ps_6_0
// check: OpMemberDecorate %type_Settings 1 Offset 16
// check: OpMemberDecorate %type_Settings 2 Offset 12
struct Empty {};
cbuffer Settings { float3 color; Empty tag; float alpha; Empty tags[2]; };
float4 main() : SV_Target { return float4(color, alpha); }
