// What HLSL's specification, and DXC's mapping of it to SPIR-V, say that each construct computes.
#include "Harness.h"

#include <gtest/gtest.h>

namespace kiln::test {
namespace {

void expect(const Case& test, const Options& options = {}) { expectOutputs(Dialect::Hlsl, test, options); }

TEST(Hlsl, IntegerArithmetic) {
    expect({.body = R"(
        put(I(0) / I(1)); put(I(0) % I(1)); put(I(0) >> 1); put(U(0) >> 28); put(I(1) << I(2));
        put(I(0) < I(1)); put(I(0) < U(1)); put((I(0) < 0) + (I(1) > 0)); put(uint((uint64_t(U(0)) * 4) >> 32));)",
            .inputs = {-7, 2, 33},
            .outputs = {-3, -1, -4, 15, 4, true, false, 2, 3}});
}

TEST(Hlsl, FloatArithmetic) {
    expect({.body = R"(
        put(F(0) + F(1) * F(2)); put(F(0) % F(1)); put(fmod(F(0), F(1))); put(frac(F(0))); put(saturate(F(2)));
        put(lerp(F(1), F(2), 0.5)); put(sign(F(0))); put(rcp(F(1)));)",
            .inputs = {-5.5, 2.0, 2.5},
            .outputs = {-0.5, -1.5, -1.5, 0.5, 1.0, 2.25, -1, 0.5}});
}

TEST(Hlsl, Conversions) {
    expect({.declarations = "struct S { int a; float2 b; bool c; };",
            .body = R"(
        int truncated = F(0); put(truncated); float fromUnsigned = U(1); put(fromUnsigned);
        float3 splat = I(1); put(splat.z); float2 cut = (float2)float4(F(0), 2, 3, 4); put(cut.y);
        S s = (S)F(0); put(s.a); put(s.b.y); put(s.c);
        S listed = {float2(1.5, 2.5), 3, 0}; put(listed.a); put(listed.b.x); put(listed.c);
        float4 flat = (float4)listed; put(flat.z);)",
            .inputs = {-2.75, -1},
            .outputs = {-2, 4294967296.0, -1.0, 2.0, -2, -2.75, true, 1, 2.5, false, 3.0}});
}

TEST(Hlsl, Matrices) {
    expect({.body = R"(
        float2x3 m = float2x3(F(0), 2, 3, 4, 5, 6);
        put(m[1][0]); put(m._13); put(m._m10_m01.y);
        float2 c = mul(m, float3(1, 10, 100)); put(c.x); put(c.y);
        float3 r = mul(float2(1, 10), m); put(r.z);
        float2x2 p = mul(m, transpose(m)); put(p[0][1]); put((m * m)[1][2]);
        m._m00_m12 = float2(8, 9); put(m[0].x); put(m[I(1)].z);
        int2x2 n = int2x2(I(1), 2, 3, 4); put(mul(n, n)[1][0]); put(((float2x2)m)[1][1]);)",
            .inputs = {1.0, 1},
            .outputs = {4.0, 3.0, 2.0, 321.0, 654.0, 63.0, 32.0, 36.0, 8.0, 9.0, 15, 5.0}});
}

TEST(Hlsl, MajornessInBuffers) {
    expect(
        {.declarations = R"(
        typedef row_major float2x3 Rows;
        #pragma pack_matrix(row_major)
        struct Packed { float2x3 m; };
        #pragma pack_matrix(column_major)
        cbuffer B : register(b2) { float2x3 columns; Rows rows[2]; Packed packed; };)",
         .body = "put(columns[1][2]); put(rows[0][1][2]); put(rows[1][0][1]); Packed copy = packed; put(copy.m[1][0]);",
         .outputs = {9.0, 18.0, 21.0, 32.0},
         .buffers = {countingBuffer(true)}});
}

TEST(Hlsl, BufferLayouts) {
    expect({.declarations = R"(
        cbuffer B : register(b2) { float x; float3 v; float2 w; float3 straddles; float list[2]; };
        cbuffer Placed : register(b3) { float late : packoffset(c2.z); };
        struct Element { float a; float2 b; };
        StructuredBuffer<Element> elements : register(t4);
        ByteAddressBuffer bytes : register(t5);)",
            .body = R"(
        put(v.x); put(w.x); put(straddles.x); put(list[1]); put(late);
        put(elements[1].a); put(bytes.Load<Element>(8).b.y); put(asfloat(bytes.Load3(4).z));)",
            .outputs = {1.0, 4.0, 8.0, 16.0, 10.0, 4.0, 4.0, 3.0},
            .buffers = {countingBuffer(true), countingBuffer(true), countingBuffer(false), countingBuffer(false)}});
}

TEST(Hlsl, InoutIsCopiedInAndBack) {
    expect({.declarations = R"(
        static int global;
        void bump(inout int x) { x += 10; put(global); }
        void swap(inout float2 v) { v = v.yx; }
        void give(out int x) { x = 7; }
        void spoil(int list[2]) { list[0] = 0; })",
            .body = R"(
        global = I(0); bump(global); put(global);
        int list[2] = {0, 0}; int i = 0; give(list[i++]); put(list[0]); put(i);
        float4 v = float4(1, 2, 3, 4); swap(v.wx); put(v.x); put(v.w);
        float converted = 1.5; bump(converted); put(converted);
        spoil(list); put(list[0]);)",
            .inputs = {1},
            .outputs = {1, 11, 7, 1, 4.0, 1.0, 11, 11.0, 7}});
}

constexpr std::string_view note = "int note(int x) { put(x); return x; }";
constexpr std::string_view logicalOperators = R"(
    bool a = note(1) == I(0) && note(2) == 0; bool b = note(3) != I(0) || note(4) == 0;
    int c = I(0) == 0 ? note(5) : note(6); put(a); put(b); put(c);)";

TEST(Hlsl, ShortCircuitsSince2021) { expect({note, logicalOperators, {0}, {1, 3, 5, false, true, 5}}); }

TEST(Hlsl, EvaluatesBothSidesBefore2021) {
    Options options;
    options.hlsl.version = 2018;
    expect({note, logicalOperators, {0}, {1, 2, 3, 4, 5, 6, false, true, 5}}, options);
}

TEST(Hlsl, PlacesAreEvaluatedOnce) {
    expect({note,
            "int2 list[2] = {0, 0, 0, 0}; list[note(1)].yx += int2(5, 6); list[note(0)].x++; put(list[1].x); "
            "put(list[0].x);",
            {},
            {1, 0, 6, 1}});
}

TEST(Hlsl, SwizzledStores) {
    expect({.declarations = "RWStructuredBuffer<float4> stored : register(u2);",
            .body = R"(
        float4 v = float4(F(0), 2, 3, 4);
        v.wzyx = v; put(v.x); put(v.w); v.zx.y = 9; put(v.x); v.yw += 10; put(v.w); put(F(0).xxx.z);
        stored[1].zx = float2(8, 9); put(stored[1].x); put(stored[1].y); put(stored[1].z);)",
            .inputs = {1.0},
            .outputs = {4.0, 1.0, 9.0, 11.0, 1.0, 9.0, 5.0, 8.0},
            .buffers = {countingBuffer(false)}});
}

TEST(Hlsl, SwitchFallsThrough) {
    expect({.body = R"(
        for (int i = I(0); i < 3; ++i) {
            switch (i) {
            case -1: put(1);
            default: put(2);
            case 1: put(3); break;
            case 2: continue;
            }
            put(0);
        })",
            .inputs = {-1},
            .outputs = {1, 2, 3, 0, 2, 3, 0, 3, 0}});
}

TEST(Hlsl, SpecializationConstants) {
    expect({.declarations = R"(
        [[vk::constant_id(0)]] const int count = 2;
        [[vk::constant_id(1)]] const float scale = 1.0;
        [[vk::constant_id(2)]] const bool flag = false;
        static const int derived = count * 2;)",
            .body = "put(count); put(scale * 2); put(derived); if (flag) put(1);",
            .outputs = {5, 3.0, 10, 1},
            .specialization = {5, Word(1.5).bits, 1}});
}

TEST(Hlsl, MethodsTemplatesAndBitFields) {
    expect({.declarations = R"(
        struct Base { int total; void add(int x = 1) { total += x; } };
        struct Bits : Base { uint low : 4; int high : 4; int operator[](int i) { return total + i; } };
        template <typename T, int N> T scaled(T x) { return x * N; }
        int counter() { static int calls = 10; return ++calls; })",
            .body = R"(
        Bits b = (Bits)0; b.add(); b.add(I(0)); put(b[100]);
        b.low = 0x1F; b.high = 15; put(b.low); put(b.high);
        put(scaled<float, 3>(0.5)); counter(); put(counter());)",
            .inputs = {4},
            .outputs = {105, 15, -1, 1.5, 12}});
}

TEST(Hlsl, ResourcesPassThroughStructsAndCalls) {
    expect({.declarations = R"(
        StructuredBuffer<float> table : register(t2);
        struct View { StructuredBuffer<float> data; int base; float at(int i) { return data[base + i]; } };
        View make(int base) { View view; view.data = table; view.base = base; return view; })",
            .body = "put(make(I(0)).at(2));",
            .inputs = {5},
            .outputs = {7.0},
            .buffers = {countingBuffer(false)}});
}

} // namespace
} // namespace kiln::test
