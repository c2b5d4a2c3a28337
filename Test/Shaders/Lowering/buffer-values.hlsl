// A buffer keeps its counter through a local, a parameter and a result.
// run: --driver=dxc -spirv -T cs_6_0 -E main
// check: OpAccessChain .* %counter_var_items
// check: OpAtomicIAdd
RWStructuredBuffer<float> items;
RWStructuredBuffer<float> pick() { return items; }
void push(RWStructuredBuffer<float> target, float value) { target[target.IncrementCounter()] = value; }
[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<float> alias = pick();
    push(alias, 1.0);
}
