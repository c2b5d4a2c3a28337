#pragma once

#include "Ast/Op.h"
#include "Types/ScalarKind.h"

#include <bit>

namespace kiln::ir {

/// One constant component; its ScalarKind is kept beside it. Integers are extended to 64 bits by their sign, bools are
/// 0 or 1, and floats of every width are doubles.
struct Scalar {
    uint64_t bits = 0;

    static constexpr Scalar ofBool(bool value) { return {value ? 1U : 0U}; }
    static constexpr Scalar ofInt(int64_t value) { return {static_cast<uint64_t>(value)}; }
    static constexpr Scalar ofUint(uint64_t value) { return {value}; }
    static constexpr Scalar ofFloat(double value) { return {std::bit_cast<uint64_t>(value)}; }

    constexpr bool asBool() const { return bits != 0; }
    constexpr int64_t asInt() const { return static_cast<int64_t>(bits); }
    constexpr uint64_t asUint() const { return bits; }
    constexpr double asFloat() const { return std::bit_cast<double>(bits); }

    friend constexpr bool operator==(Scalar, Scalar) = default;
};

/// The value that `kind` can hold: integers wrap, floats round to the nearest.
Scalar narrow(Scalar value, ScalarKind kind);

/// To and from the bits of a SPIR-V constant of that kind, in the low end of the word.
uint64_t encode(Scalar value, ScalarKind kind);
Scalar decode(uint64_t bits, ScalarKind kind);

// Integer results wrap. Float results stay doubles, as GLSL's folding has them; narrow() gives a device's result.
// What the languages leave undefined (division by zero, long shifts, floats out of range) gives some fixed value.

Scalar foldConversion(Scalar value, ScalarKind from, ScalarKind to);
/// Plus, Negate, LogicalNot, BitNot.
Scalar foldUnary(Op op, ScalarKind kind, Scalar operand);
/// Add to GreaterEqual, and Remainder. `kind` is the left operand's; comparisons give a bool. Modulo is OpSMod or
/// OpFMod.
Scalar foldBinary(Op op, ScalarKind kind, Scalar left, Scalar right);

} // namespace kiln::ir
