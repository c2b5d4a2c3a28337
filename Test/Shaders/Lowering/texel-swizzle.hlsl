// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: OpImageRead
// check: OpImageWrite
RWTexture2D<float4> target;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { target[id].yz += 1.0; }
