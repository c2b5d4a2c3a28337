// run: --driver=dxc -spirv -T ps_6_0
cbuffer Huge { uint values[2000000000]; uint4 last; }; // error: BufferTooLarge
float4 main() : SV_Target { return last; }
