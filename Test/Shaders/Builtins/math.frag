// run: -V
#version 450
layout(location = 0) in vec3 v;
layout(location = 1) flat in ivec3 i;
layout(location = 2) flat in uvec3 u;
layout(location = 0) out vec4 color;

void main() {
    vec3 r = clamp(v, 0, 1);  // check: OpExtInst %v3float %\w+ FClamp
    ivec3 n = clamp(i, -1, 1);  // check: OpExtInst %v3int %\w+ SClamp
    uvec3 m = max(u, 2u);  // check: OpExtInst %v3uint %\w+ UMax
    r += mod(v, 2.0);  // check: OpFMod %v3float
    r += mix(v, r, lessThan(v, r));  // check: OpFOrdLessThan
    // check: OpSelect %v3float
    r.x += dot(v.x, v.y);  // check: OpFMul %float
    r.y += atan(v.x, v.y);  // check: Atan2
    r += modf(v, r.zyx);  // check: ModfStruct
    r += frexp(v, n);  // check: FrexpStruct
    m += uaddCarry(u, m, m);  // check: OpIAddCarry
    n += findMSB(u);  // check: FindUMsb
    r += matrixCompMult(outerProduct(v, r), mat3(2.0))[1];  // check: OpOuterProduct
    r.xy += interpolateAtSample(v.zx, 1);  // check: OpExtInst %v3float %\w+ InterpolateAtSample %v
    color = vec4(r + n + m, fwidthFine(v.x));  // check: OpFwidthFine
}
