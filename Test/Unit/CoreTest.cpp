#include "Check/Scopes.h"
#include "Fold/Scalar.h"
#include "Types/TypeSpelling.h"
#include "Types/TypeTable.h"

#include <gtest/gtest.h>

#include <cmath>

namespace kiln::ir {
namespace {

TEST(Arena, ReusesItsMemoryAfterReset) {
    Arena arena;
    const void* first = arena.allocate(8, 8);
    arena.allocate(size_t{1} << 20, 8);
    arena.reset();
    EXPECT_EQ(arena.allocate(8, 8), first);
}

TEST(Names, AreInterned) {
    Arena arena;
    NameTable names(arena);
    const Name light = names.intern("light");
    EXPECT_TRUE(names.intern(std::string("light")) == light);
    EXPECT_FALSE(names.find("shade"));
    EXPECT_EQ(names.intern("shade").id(), light.id() + 1);
}

TEST(Types, ImplicitSizesAreSharedAndCompareOnceFixed) {
    Arena arena;
    TypeTable types(arena);
    const Type* open = types.unsizedArray(types.floatType());
    const Type* three = types.array(types.floatType(), 3);
    open->implicitSize->size = 3;
    EXPECT_FALSE(sameType(open, three));
    open->implicitSize->isFixed = true;
    EXPECT_TRUE(sameType(open, three));
    EXPECT_EQ(types.withScalar(open, ScalarKind::Int)->implicitSize, open->implicitSize);
}

TEST(Types, AreSpelledAsUsersWriteThem) {
    Arena arena;
    TypeTable types(arena);
    const Type* matrices = types.array(types.matrix(ScalarKind::Double, 2, 3), 4);
    EXPECT_EQ(spell(matrices, Language::Glsl), "dmat2x3[4]");
    EXPECT_EQ(spell(matrices, Language::Hlsl), "double2x3[4]");
    EXPECT_NE(types.vector(ScalarKind::Float, 1), types.floatType());
}

TEST(Folding, EveryHalfSurvivesDecodingAndEncoding) {
    for (uint64_t bits = 0; bits <= 0xFFFF; ++bits) {
        const Scalar value = decode(bits, ScalarKind::Float16);
        if (!std::isnan(value.asFloat())) {
            ASSERT_EQ(encode(value, ScalarKind::Float16), bits);
        }
    }
}

TEST(Folding, HalvesRoundToNearestEven) {
    const auto half = [](double value) { return encode(Scalar::ofFloat(value), ScalarKind::Float16); };
    EXPECT_EQ(half(1.0), 0x3C00U);
    EXPECT_EQ(half(2049.0), half(2048.0));
    EXPECT_EQ(half(2051.0), half(2052.0));
    EXPECT_EQ(half(65519.0), 0x7BFFU);
    EXPECT_EQ(half(65520.0), 0x7C00U);
    EXPECT_EQ(half(std::ldexp(1.0, -24)), 1U);
}

TEST(Folding, IntegersWrapAndNeverTrap) {
    const auto fold = [](Op op, ScalarKind kind, int64_t left, int64_t right) {
        return foldBinary(op, kind, Scalar::ofInt(left), Scalar::ofInt(right)).asInt();
    };
    EXPECT_EQ(fold(Op::Add, ScalarKind::Int8, 127, 1), -128);
    EXPECT_EQ(fold(Op::Divide, ScalarKind::Int64, INT64_MIN, -1), INT64_MIN);
    EXPECT_EQ(fold(Op::Divide, ScalarKind::Int, 1, 0), INT32_MAX);
    EXPECT_EQ(fold(Op::Modulo, ScalarKind::Int, -7, 3), 2);
    EXPECT_EQ(fold(Op::Remainder, ScalarKind::Int, -7, 3), -1);
    EXPECT_EQ(foldConversion(Scalar::ofFloat(1e30), ScalarKind::Float, ScalarKind::Uint).asUint(), UINT32_MAX);
}

TEST(Scopes, LocalsAreHiddenWhileAnotherScopeIsEntered) {
    Arena arena;
    NameTable names(arena);
    front::Scopes scopes(arena);
    const front::Symbol symbol{.name = names.intern("x")};
    front::Scope* space = scopes.makeLasting(scopes.global());
    scopes.open();
    const front::Symbol* local = scopes.declare(symbol);
    const front::Symbol* global = scopes.declareIn(scopes.global(), symbol);
    EXPECT_EQ(scopes.find(symbol.name), local);

    front::Scope* function = scopes.switchTo(space);
    EXPECT_EQ(scopes.find(symbol.name), global);
    const front::Symbol* member = scopes.declare(symbol);
    EXPECT_EQ(scopes.find(symbol.name), member);

    scopes.switchTo(function);
    scopes.close();
    EXPECT_EQ(scopes.find(symbol.name), global);
}

} // namespace
} // namespace kiln::ir
