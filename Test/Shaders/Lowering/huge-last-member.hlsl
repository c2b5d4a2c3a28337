// Only offsets are limited, so the last member may reach past 4 GiB.
// run: --driver=dxc -spirv -T ps_6_0
// check: OpMemberDecorate %type_Huge 1 Offset 16
cbuffer Huge { uint first; uint values[2000000000]; };
float4 main() : SV_Target { return values[first]; }
