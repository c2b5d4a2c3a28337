// run: --driver=dxc -spirv -T cs_6_0
// check: OpConstantNull %_arr_float_uint_70000
struct Histogram { float bins[70000]; };
RWStructuredBuffer<float> values;
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
    Histogram histogram = (Histogram)0;
    histogram.bins[i] = 1;
    values[0] = histogram.bins[values[1]];
}
