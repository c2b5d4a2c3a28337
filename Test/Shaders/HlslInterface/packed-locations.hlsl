// run: --driver=dxc -spirv -T vs_6_0 -pack-optimized
// check: OpDecorate %out_var_C Component 2
void main(out float2 a : A, out float3 b : B, out float2 c : C) {
    a = 1;
    b = 2;
    c = 3;
}
