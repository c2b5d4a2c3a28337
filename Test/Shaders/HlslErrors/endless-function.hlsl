// run: --driver=dxc -spirv -T cs_6_0
template <int N> int down() { return down<N + 1>(); } // error: InstantiationTooDeep
[numthreads(1, 1, 1)] void main() { down<0>(); }
