// What GLSL's specification says that each construct computes.
#include "Harness.h"

#include <gtest/gtest.h>

namespace kiln::test {
namespace {

void expect(const Case& test) { expectOutputs(Dialect::Glsl, test); }

TEST(Glsl, IntegerArithmetic) {
    expect({.body = R"(
        put(I(0) / I(1)); put(I(2) % I(1)); put(I(0) >> 1); put(U(0) >> 28); put(I(3) + 1); put(U(0) / U(1));
        put(I(0) < I(1)); put(U(0) < U(1)); put(-I(0) * ~I(1));
        uint carry; put(uaddCarry(U(0), 9u, carry)); put(carry);
        int high, low; imulExtended(I(3), I(0), high, low); put(high); put(low);)",
            .inputs = {-7, 2, 9, 0x7FFFFFFF},
            .outputs = {-3, 1, -4, 15, 0x80000000U, 0x7FFFFFFC, true, false, -21, 2, 1, -4, 0x80000007U}});
}

TEST(Glsl, FloatArithmetic) {
    expect({.body = R"(
        put(F(0) + F(1) * F(2)); put(F(0) / F(1)); put(mod(F(0), F(1))); put(fract(F(0))); put(roundEven(F(2)));
        float whole; put(modf(F(0), whole)); put(whole);
        int exponent; put(frexp(F(2), exponent)); put(exponent);
        vec3 c = cross(vec3(F(1), 0, 0), vec3(0, F(2), 0)); put(c.z);
        put(F(3) == F(3)); put(F(3) != F(3)); put(isnan(F(3)));)",
            .inputs = {-5.5, 2.0, 2.5, 0x7FC00000},
            .outputs = {-0.5, -2.75, 0.5, 0.5, 2.0, -0.5, -5.0, 0.625, 2, 5.0, false, true, true}});
}

TEST(Glsl, Conversions) {
    expect({.body = R"(
        put(int(F(0))); put(float(I(1))); put(float(U(1))); put(bool(F(0))); put(float(I(1) < 0));
        put(I(1) + U(2)); put(I(1) * 0.5); put(float(double(I(3)) - 16777216.0lf));
        ivec3 v = ivec3(vec2(F(0), 1.9), true); put(v.x); put(v.y); put(v.z);)",
            .inputs = {-2.75, -1, 3, 16777217},
            .outputs = {-2, -1.0, 4294967296.0, true, 1.0, 2, -0.5, 1.0, -2, 1, 1}});
}

TEST(Glsl, Matrices) {
    expect({.body = R"(
        mat2x3 m = mat2x3(F(0), 2, 3, 4, 5, 6);
        vec3 c = m * vec2(1, 10); put(c.x); put(c.z);
        vec2 r = vec3(1, 10, 100) * m; put(r.x); put(r.y);
        mat2 p = transpose(m) * m; put(p[0][1]); put(p[1][1]);
        mat3 e = mat3(m); put(e[1][2]); put(e[2][2]); put(e[2][0]);
        m += 1.0; m[1].zx = vec2(8, 9); put(m[I(1)][0]); put(m[0][I(1)]);
        p = mat2(F(0), 2, 3, 4); p *= mat2(0, 1, 1, 0); put(p[0][0]); put(determinant(p));)",
            .inputs = {1.0, 1},
            .outputs = {41.0, 63.0, 321.0, 654.0, 32.0, 77.0, 6.0, 1.0, 0.0, 9.0, 3.0, 3.0, 2.0}});
}

TEST(Glsl, MajornessInBuffers) {
    expect({.declarations = R"(
        struct Wrapped { mat2x3 m; };
        layout(std430, binding = 2) buffer B {
            mat2x3 columns; layout(row_major) mat2x3 rows; layout(row_major) Wrapped wrapped[2];
        };)",
            .body = R"(
        put(columns[1][2]); put(rows[1][2]); put(rows[0][1]);
        Wrapped copy = wrapped[1]; put(copy.m[1][0]);
        rows = columns; put(rows[1][2]); put(rows[0][1]);)",
            .outputs = {6.0, 13.0, 10.0, 21.0, 6.0, 1.0},
            .buffers = {countingBuffer(false)}});
}

TEST(Glsl, BufferLayouts) {
    expect({.declarations = R"(
        struct S { float a; vec2 b; };
        layout(std140, binding = 2) uniform Std140 { float x; vec3 v; float y; float list[2]; S s; float z; } u;
        layout(std430, binding = 3) buffer Std430 { float x; vec3 v; float y; float list[2]; S s; bool flag; float rest[]; } b;)",
            .body = R"(
        put(u.v.x); put(u.y); put(u.list[1]); put(u.s.b.y); put(u.z);
        put(b.v.x); put(b.y); put(b.list[1]); put(b.s.b.y); put(b.flag); put(b.rest[0]); put(b.rest.length());
        b.s = u.s; put(b.s.b.x);)",
            .outputs = {4.0, 7.0, 12.0, 19.0, 20.0, 4.0, 7.0, 9.0, 13.0, true, 15.0, 241, 18.0},
            .buffers = {countingBuffer(true), countingBuffer(false)}});
}

TEST(Glsl, InoutIsCopiedInAndBack) {
    expect({.declarations = R"(
        int global;
        void bump(inout int x) { x += 10; put(global); }
        void swap(inout vec2 v) { v = v.yx; }
        void give(out int x) { x = 7; }
        void spoil(int x) { x = 0; })",
            .body = R"(
        global = I(0); bump(global); put(global);
        int list[3] = int[](0, 0, 0); int i = 0; give(list[i++]); put(list[0]); put(i);
        vec4 v = vec4(1, 2, 3, 4); swap(v.wx); put(v.x); put(v.w);
        float widened; give(widened); put(widened);
        spoil(i); put(i);)",
            .inputs = {1},
            .outputs = {1, 11, 7, 1, 4.0, 1.0, 7.0, 1}});
}

TEST(Glsl, EvaluationOrderAndShortCircuits) {
    expect({.declarations = R"(
        int note(int x) { put(x); return x; }
        int first(int a, int b) { return a; })",
            .body = R"(
        first(note(1), note(2));
        note(3) == I(0) && note(4) == 0; note(5) != I(0) || note(6) == 0; note(7) == 0 ^^ note(8) == 0;
        I(0) == 0 ? note(9) : note(10);
        int i = I(0); put(first(i, i++)); put(i); put((i += 2, i * 2));
        int list[2] = int[](0, 0); list[note(1)] += 5; put(list[1]);)",
            .inputs = {0},
            .outputs = {1, 2, 3, 5, 7, 8, 9, 0, 1, 6, 1, 5}});
}

TEST(Glsl, SwizzledStores) {
    expect({.declarations = "layout(std430, binding = 2) buffer B { vec4 stored; };",
            .body = R"(
        vec4 v = vec4(F(0), 2, 3, 4);
        v.wzyx = v; put(v.x); put(v.w);
        v.zx.y = 9.0; put(v.x);
        v.yw += vec2(10, 20); put(v.y); put(v.w);
        v.wzx[I(1)] = 7.0; put(v.z);
        stored.zx = vec2(8, 9); stored.yw++; put(stored.x); put(stored.y); put(stored.z); put(stored.w);)",
            .inputs = {1.0, 1},
            .outputs = {4.0, 1.0, 9.0, 13.0, 21.0, 7.0, 9.0, 2.0, 8.0, 4.0},
            .buffers = {countingBuffer(false)}});
}

TEST(Glsl, SwitchFallsThrough) {
    expect({.body = R"(
        for (int i = I(0); i < 4; ++i) {
            switch (i) {
            case -1: put(1);
            default: put(2);
            case 1: put(3); break;
            case 2: continue;
            case 3: put(4);
            }
            put(0);
        })",
            .inputs = {-1},
            .outputs = {1, 2, 3, 0, 2, 3, 0, 3, 0, 4, 0}});
}

TEST(Glsl, SpecializationConstants) {
    expect({.declarations = R"(
        layout(constant_id = 0) const int count = 2;
        layout(constant_id = 1) const float scale = 1.0;
        layout(constant_id = 2) const bool flag = false;
        layout(constant_id = 9) const uint unset = 6u;
        const int derived = count * 2 + (flag ? 1 : 0);
        int list[derived];)",
            .body = "put(count); put(scale * 2.0); put(derived); put(list.length()); put(unset); if (flag) put(1);",
            .outputs = {5, 3.0, 11, 11, 6, 1},
            .specialization = {5, Word(1.5).bits, 1}});
}

TEST(Glsl, AggregatesAreValues) {
    expect({.declarations = "struct S { int list[2]; vec2 v; };",
            .body = R"(
        S a = S(int[](I(0), 2), vec2(3)); S b = a; put(a == b);
        b.list[1] = 9; put(a == b); put(a.list[1]);
        const int table[2][2] = {{1, 2}, {3, 4}}; put(table[I(0)][0]); put((I(0) > 0 ? b : a).list[1]);)",
            .inputs = {1},
            .outputs = {true, false, 2, 3, 9}});
}

} // namespace
} // namespace kiln::test
