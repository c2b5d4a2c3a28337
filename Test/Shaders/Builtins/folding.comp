// Each array has size 1 if its builtin folds to the right value; otherwise the size is an error.
// run: -V
#version 450
#define EXPECT(name, condition) float name[(condition) ? 1 : -1]
#define NEAR(a, b) (distance(a, b) < 1e-6)

EXPECT(a, clamp(ivec2(-5, 9), 0, 4) == ivec2(0, 4));
EXPECT(b, max(1u, 0xFFFFFFFFu) == 0xFFFFFFFFu);
EXPECT(c, mod(-1.0, 3.0) == 2.0);
EXPECT(d, roundEven(vec2(2.5, 3.5)) == vec2(2, 4));
EXPECT(e, smoothstep(0.0, 2.0, 1.0) == 0.5);
EXPECT(f, cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1));
EXPECT(g, NEAR(normalize(vec2(3, 4)), vec2(0.6, 0.8)));
EXPECT(h, reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1));
EXPECT(i, determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18.0);
EXPECT(j, inverse(mat2(1, 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5));
EXPECT(k, transpose(mat2x3(1, 2, 3, 4, 5, 6)) == mat3x2(1, 4, 2, 5, 3, 6));
EXPECT(l, outerProduct(vec3(1, 2, 3), vec2(1, 10))[1] == vec3(10, 20, 30));
EXPECT(m, floatBitsToUint(1.0) == 0x3F800000u);
EXPECT(n, packHalf2x16(vec2(1, -2)) == 0xC0003C00u);
EXPECT(o, packUnorm4x8(vec4(0, 1, 2, 0.2)) == 0x33FFFF00u);
EXPECT(p, unpackSnorm2x16(0x80007FFFu) == vec2(1, -1));
EXPECT(q, unpackDouble2x32(1.0lf) == uvec2(0, 0x3FF00000));
EXPECT(r, bitfieldExtract(0xF0, 4, 4) == -1 && bitfieldExtract(0xF0u, 4, 4) == 15u);
EXPECT(s, bitfieldInsert(0xFFu, 0u, 2, 4) == 0xC3u);
EXPECT(t, bitfieldReverse(1u) == 0x80000000u && bitCount(-1) == 32);
EXPECT(u, findMSB(ivec3(-1, -2, 5)) == ivec3(-1, 0, 2) && findLSB(uvec2(0, 12)) == ivec2(-1, 2));
EXPECT(v, all(mix(bvec2(true, false), bvec2(false, true), bvec2(false, true))));
EXPECT(w, ldexp(3.0, 2) == 12.0 && fma(2.0, 3.0, 4.0) == 10.0);

void main() {}
