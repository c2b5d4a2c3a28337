// run: --driver=dxc -spirv -T cs_6_0
// check: OpAtomicISub
// check: OpAtomicIAdd
// check: OpArrayLength
struct Particle {
    float3 position;
    bool isAlive;
};
ConsumeStructuredBuffer<Particle> dying;
AppendStructuredBuffer<Particle> born;
RWStructuredBuffer<uint2> sizes;

uint next(RWStructuredBuffer<uint2> buffer) { return buffer.IncrementCounter(); }

[numthreads(1, 1, 1)]
void main() {
    born.Append(dying.Consume());
    uint count, stride;
    born.GetDimensions(count, stride);
    sizes[next(sizes)] = uint2(count, stride);
}
