// run: --driver=dxc -T cs_6_0 -E main -spirv
RWBuffer<uint2> texels;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint local = id;
    asfloat(double(id));  // error: NoMatchingIntrinsic
    determinant((float2x3)1);  // error: NoMatchingIntrinsic
    WaveActiveSum(id);  // error: IntrinsicUnavailable
    InterlockedAdd(local, 1);  // error: AtomicDestination
    InterlockedAdd(texels[id].x, 1);  // error: AtomicDestination
}
