#version 450
// run: -V --target-env vulkan1.1
// check: OpCapability LongVectorEXT
// check: OpVectorTimesScalar
// check: OpFAdd
// check: OpShiftLeftLogical
#extension GL_EXT_long_vector : enable
layout(binding = 0) buffer Data { vec3 xyz; float scale; uint bits; };
void main() {
    vector<float, 5> v = vector<float, 5>(xyz, 1.0, 2);
    v = v * scale + 1.0;
    vector<uint, 5> u = vector<uint, 5>(v);
    u <<= 2;
    float five[v.length() == 5 ? 1 : -1];
    bits = u[4];
    scale = float(v);
}
