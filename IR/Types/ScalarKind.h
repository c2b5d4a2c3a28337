#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiln::ir {

enum class ScalarKind : uint8_t {
    Bool,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    Float16,
    Float,
    Double,
    BFloat16,
    FloatE5M2,
    FloatE4M3,
    // HLSL's types that are 32 bits wide unless 16-bit types are enabled; then the checker uses the real ones.
    Half,
    Min16Float,
    Min10Float,
    Min16Int,
    Min12Int,
    Min16Uint,
    // HLSL's unsuffixed literals. The checker resolves them, so lowering never meets one.
    LiteralInt,
    LiteralFloat,
    None, ///< of a type that has no scalar kind
};

constexpr size_t scalarKindCount = static_cast<size_t>(ScalarKind::None);

enum class ScalarClass : uint8_t { Float, Signed, Unsigned, Bool, None };

struct ScalarTraits {
    ScalarClass scalarClass;
    uint8_t bits;
    ScalarKind lowered; ///< the kind that SPIR-V sees
    bool isRelaxed;     ///< a minimum-precision type
    const char* glslName;
    const char* glslPrefix; ///< of "vec" and "mat"
    const char* hlslName;
};

// clang-format off
inline constexpr std::array<ScalarTraits, scalarKindCount + 1> scalarTraits{{
    {ScalarClass::Bool,     32, ScalarKind::Bool,      false, "bool",        "b",     "bool"},
    {ScalarClass::Signed,    8, ScalarKind::Int8,      false, "int8_t",      "i8",    "int8_t"},
    {ScalarClass::Unsigned,  8, ScalarKind::Uint8,     false, "uint8_t",     "u8",    "uint8_t"},
    {ScalarClass::Signed,   16, ScalarKind::Int16,     false, "int16_t",     "i16",   "int16_t"},
    {ScalarClass::Unsigned, 16, ScalarKind::Uint16,    false, "uint16_t",    "u16",   "uint16_t"},
    {ScalarClass::Signed,   32, ScalarKind::Int,       false, "int",         "i",     "int"},
    {ScalarClass::Unsigned, 32, ScalarKind::Uint,      false, "uint",        "u",     "uint"},
    {ScalarClass::Signed,   64, ScalarKind::Int64,     false, "int64_t",     "i64",   "int64_t"},
    {ScalarClass::Unsigned, 64, ScalarKind::Uint64,    false, "uint64_t",    "u64",   "uint64_t"},
    {ScalarClass::Float,    16, ScalarKind::Float16,   false, "float16_t",   "f16",   "half"},
    {ScalarClass::Float,    32, ScalarKind::Float,     false, "float",       "",      "float"},
    {ScalarClass::Float,    64, ScalarKind::Double,    false, "double",      "d",     "double"},
    {ScalarClass::Float,    16, ScalarKind::BFloat16,  false, "bfloat16_t",  "bf16",  "bfloat16_t"},
    {ScalarClass::Float,     8, ScalarKind::FloatE5M2, false, "floate5m2_t", "fe5m2", "floate5m2_t"},
    {ScalarClass::Float,     8, ScalarKind::FloatE4M3, false, "floate4m3_t", "fe4m3", "floate4m3_t"},
    {ScalarClass::Float,    32, ScalarKind::Float,     false, "float",       "",      "half"},
    {ScalarClass::Float,    32, ScalarKind::Float,     true,  "float",       "",      "min16float"},
    {ScalarClass::Float,    32, ScalarKind::Float,     true,  "float",       "",      "min10float"},
    {ScalarClass::Signed,   32, ScalarKind::Int,       true,  "int",         "i",     "min16int"},
    {ScalarClass::Signed,   32, ScalarKind::Int,       true,  "int",         "i",     "min12int"},
    {ScalarClass::Unsigned, 32, ScalarKind::Uint,      true,  "uint",        "u",     "min16uint"},
    {ScalarClass::Signed,   64, ScalarKind::Int,       false, "int",         "i",     "int"},
    {ScalarClass::Float,    64, ScalarKind::Float,     false, "float",       "",      "float"},
    {ScalarClass::None,      0, ScalarKind::None,      false, "void",        "",      "void"},
}};
// clang-format on

constexpr const ScalarTraits& traitsOf(ScalarKind kind) { return scalarTraits[static_cast<size_t>(kind)]; }
constexpr ScalarClass classOf(ScalarKind kind) { return traitsOf(kind).scalarClass; }
constexpr unsigned bitsOf(ScalarKind kind) { return traitsOf(kind).bits; }
constexpr bool isFloat(ScalarKind kind) { return classOf(kind) == ScalarClass::Float; }
constexpr bool isSigned(ScalarKind kind) { return classOf(kind) == ScalarClass::Signed; }
constexpr bool isUnsigned(ScalarKind kind) { return classOf(kind) == ScalarClass::Unsigned; }
constexpr bool isInteger(ScalarKind kind) { return isSigned(kind) || isUnsigned(kind); }
constexpr bool isLiteral(ScalarKind kind) { return kind == ScalarKind::LiteralInt || kind == ScalarKind::LiteralFloat; }

/// The plain kind of that class and width, or None.
constexpr ScalarKind scalarKindOf(ScalarClass scalarClass, unsigned bits) {
    for (size_t kind = 0; kind <= static_cast<size_t>(ScalarKind::Double); ++kind)
        if (scalarTraits[kind].scalarClass == scalarClass && scalarTraits[kind].bits == bits)
            return static_cast<ScalarKind>(kind);
    return ScalarKind::None;
}

} // namespace kiln::ir
