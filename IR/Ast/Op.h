#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::ir {

/// Binary operators work component by component, on matrices too, and a scalar operand goes with every component of
/// the other. Operands have one scalar kind, except for shifts.
enum class Op : uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo, ///< GLSL's `%`
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    Equal, ///< with a scalar result, compares whole values of any type
    NotEqual,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Assign,
    Plus,
    Negate,
    LogicalNot,
    BitNot,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,

    // The rest are chosen by the checkers; no grammar makes them.
    Remainder,         ///< HLSL's `%`, also on floats: the result has the sign of the left operand
    VectorTimesScalar, ///< the operands in either order
    MatrixTimesScalar, ///< the operands in either order
    VectorTimesMatrix,
    MatrixTimesVector,
    MatrixTimesMatrix,
    ArrayLength,   ///< of a runtime array, or of a parameterized type
    Dereference,   ///< the place that a Reference points to
    BufferBlock,   ///< the place of a Buffer's block
    BufferCounter, ///< the place of a Buffer's counter block
    Bitcast,
    Copy, ///< the same value under an id of its own, which can carry NonUniform
};

constexpr bool isComparison(Op op) { return op >= Op::Equal && op <= Op::GreaterEqual; }
constexpr bool isLogical(Op op) { return op >= Op::LogicalAnd && op <= Op::LogicalXor; }
constexpr bool isShift(Op op) { return op == Op::ShiftLeft || op == Op::ShiftRight; }
constexpr bool isBitwise(Op op) { return op >= Op::BitAnd && op <= Op::BitXor; }
constexpr bool isIncrement(Op op) { return op >= Op::PreIncrement && op <= Op::PostDecrement; }

/// As written in source: "+".
std::string_view spelling(Op op);

} // namespace kiln::ir
