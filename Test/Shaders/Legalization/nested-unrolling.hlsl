// The outer loop is unrolled, although it holds a loop that stays, because it picks the texture.
// run: --driver=dxc -spirv -T ps_6_0 -E main
// check: OpLoopMerge
// check: OpLoopMerge
// check-not: Unroll
Texture2D near, far;

float4 main(nointerpolation uint count : COUNT) : SV_Target {
    Texture2D layers[2] = {near, far};
    float4 sum = 0;
    [unroll] for (int layer = 0; layer < 2; ++layer) {
        for (uint i = 0; i < count; ++i)
            sum += layers[layer][uint2(i, 0)];
    }
    return sum;
}
