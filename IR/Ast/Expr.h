#pragma once

#include "Ast/Node.h"
#include "Ast/Op.h"
#include "Fold/Scalar.h"
#include "Types/Type.h"

#include <optional>

namespace kiln::ir {

struct Function;
struct Intrinsic;
struct Variable;

enum class ExprFlag : uint8_t {
    SpecConstant, ///< computed from constants and specialization constants alone; `storage` is Const
    NonUniform,
    Precise, ///< feeds a `precise` value: no contraction
    Eager,   ///< `&&`, `||` or `?:` that evaluates every operand, and may work on vectors and matrices
    Literal, ///< a Constant written as one token
    Parenthesized,
    Implicit, ///< made by the checker, not written by the user
};

/// Places, which can be assigned and passed to `out` parameters, are: a VariableRef; a TexelAccess; a Unary of
/// Dereference, BufferBlock or BufferCounter; and an Index, MemberAccess or Swizzle of a place.
struct Expr : Node {
    const Type* type = nullptr;
    /// Of the variable or member that this is or is an element of, else null. The next fields override theirs.
    const Qualifiers* qualifiers = nullptr;
    Storage storage = Storage::Temporary;
    Precision precision = Precision::None;
    /// Where it differs from the result's, as for comparisons and textureSize(); else None.
    Precision operationPrecision = Precision::None;
    Flags<ExprFlag, uint8_t> flags;

    bool has(ExprFlag flag) const { return flags.has(flag); }
    bool isError() const { return type->isError(); }
};

/// Stands for an expression whose mistake has been reported.
struct Invalid : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Invalid;
};

struct Constant : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Constant;
    std::span<const Scalar> values; ///< flattened in order of members, elements, vectors and components
};

struct StringLiteral : Expr {
    static constexpr NodeKind nodeKind = NodeKind::StringLiteral;
    std::string_view text;
};

struct VariableRef : Expr {
    static constexpr NodeKind nodeKind = NodeKind::VariableRef;
    Variable* variable = nullptr;
};

/// A function as an operand of an intrinsic, such as a cooperative matrix's decoder.
struct FunctionRef : Expr {
    static constexpr NodeKind nodeKind = NodeKind::FunctionRef;
    Function* function = nullptr;
};

struct Unary : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Unary;
    Op op{};
    Expr* operand = nullptr;
};

struct Binary : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Binary;
    Op op{};
    Expr* left = nullptr;
    Expr* right = nullptr;
};

/// `target = value` if `op` is Assign, else `target op= value`. The target's indices are evaluated once: in GLSL
/// before the value, and in HLSL after it.
struct Assign : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Assign;
    Op op{};
    Expr* target = nullptr;
    Expr* value = nullptr;
    /// If set, the target's value is converted to this for the operation, and back: HLSL's `i *= 0.5`.
    const Type* operationType = nullptr;
};

/// Changes the scalar kind and keeps the shape; also between a Reference and uint64_t, uvec2 or another Reference, and
/// between an enum and its integer.
struct Convert : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Convert;
    Expr* operand = nullptr;
};

/// A value from its parts, which already have the result's scalar kind or its members' or elements' types.
/// Scalars, vectors and matrices follow GLSL: components are taken in order and the last argument may have too many;
/// one scalar fills a vector, or a matrix's diagonal; one matrix is cut or padded. Also a combined image from image and
/// sampler.
struct Construct : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Construct;
    std::span<Expr*> arguments;
};

/// An element of an array, vector, matrix or parameterized type.
struct Index : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Index;
    Expr* base = nullptr;
    Expr* index = nullptr;
};

/// `base` is a struct, or a Reference to one. The member may be a bit-field.
struct MemberAccess : Expr {
    static constexpr NodeKind nodeKind = NodeKind::MemberAccess;
    Expr* base = nullptr;
    uint32_t index = 0;

    const Member& member() const {
        return (base->type->isReference() ? base->type->element : base->type)->members()[index];
    }
};

/// Components of a scalar, vector or matrix. For a matrix, m[i][j] is numbered 4 * i + j.
struct Swizzle : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Swizzle;
    Expr* base = nullptr;
    uint8_t count = 0;
    std::array<uint8_t, 4> components{};
};

/// HLSL's `image[coordinate]`: fetched from a texture; read from and written to a storage image.
struct TexelAccess : Expr {
    static constexpr NodeKind nodeKind = NodeKind::TexelAccess;
    Expr* image = nullptr;
    Expr* coordinate = nullptr;
    Expr* lodOrSample = nullptr; ///< null means 0, where one is needed
};

struct Conditional : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Conditional;
    Expr* condition = nullptr;
    Expr* whenTrue = nullptr;
    Expr* whenFalse = nullptr;
};

/// Evaluates each in order; the value is the last one's.
struct Comma : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Comma;
    std::span<Expr*> operands;
};

/// Arguments for `out` and `inout` parameters are places, copied in and back. Such an argument may have another scalar
/// kind than its parameter; it is converted each way.
struct Call : Expr {
    static constexpr NodeKind nodeKind = NodeKind::Call;
    Function* function = nullptr;
    std::span<Expr*> arguments;
};

struct IntrinsicCall : Expr {
    static constexpr NodeKind nodeKind = NodeKind::IntrinsicCall;
    const Intrinsic* intrinsic = nullptr;
    std::span<Expr*> arguments;
};

static_assert(sizeof(Binary) <= 48 && sizeof(VariableRef) <= 40, "expressions are most of a compilation's memory");

/// The value that an Index, MemberAccess or Swizzle selects from; null for other nodes.
Expr* selectedFrom(const Expr* expr);
/// The variable that a chain of selections starts at, or null. Selecting through a Reference leaves the variable.
Variable* rootVariable(const Expr* expr);
/// The value of an integer or bool constant with one component.
std::optional<int64_t> constantInteger(const Expr* expr);
/// Whether two constant or specialization-constant expressions, or nulls, are sure to have one value.
bool sameConstantExpression(const Expr* left, const Expr* right);
/// A Constant, or a specialization-constant expression.
inline bool isConstantExpression(const Expr* expr) { return expr->is<Constant>() || expr->has(ExprFlag::SpecConstant); }

} // namespace kiln::ir
