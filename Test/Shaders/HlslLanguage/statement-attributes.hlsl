// run: --driver=dxc -spirv -T cs_6_0 -fcgl
// check: OpLoopMerge .* Unroll
// check: OpLoopMerge .* DontUnroll
// check: OpSelectionMerge .* Flatten
// check: OpSelectionMerge .* DontFlatten
RWStructuredBuffer<int> data;

[numthreads(1, 1, 1)]
void main() {
    [unroll(4)] for (int i = 0; i < 4; ++i) data[i] = i;
    [LOOP] while (data[0] > 0) --data[0];
    [flatten] if (data[1]) data[1] = 0;
    [branch] switch (data[2]) { case 1: data[2] = 0; break; }
}
