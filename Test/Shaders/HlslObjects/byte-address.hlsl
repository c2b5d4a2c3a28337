// run: --driver=dxc -spirv -T cs_6_2 -enable-16bit-types
// check: OpBitcast %double
// check: OpAtomicAnd
// check: OpAtomicOr
// check: OpAtomicSMin
// check: OpAtomicCompareExchange
struct Record {
    half3 color;
    int low : 4;
    int high : 12;
    double weight;
    float2x2 rotation;
    bool flags[2];
};
ByteAddressBuffer source;
RWByteAddressBuffer target;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    Record record = source.Load<Record>(id * 48);
    record.weight *= record.high;
    target.Store(id * 48, record);
    target.Store<half>(id * 2, source.Load<half>(id * 2));
    target.Store3(16, source.Load3(4));
    int least;
    target.InterlockedMin(0, int(id), least);
    target.InterlockedCompareStoreFloatBitwise(4, 1.0, least);
}
