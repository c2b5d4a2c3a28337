#pragma once

#include "HLSL/Context.h"

#include <optional>

namespace kiln::front::hlsl {

/// How far an argument is from a parameter; 0 for the same type. The costs of a call's arguments are added up.
using ConversionCost = uint64_t;

/// The steps of an implicit conversion, cheapest first. Any number of one kind is cheaper than one of the next.
enum class ConversionStep : uint8_t {
    Unusual, ///< to a type other than int, uint and float, which breaks ties
    Literal, ///< a literal takes a type of its class other than the default
    Reshape, ///< the same components in another shape
    Splat,
    Promotion,
    Narrowing,
    Sign,
    Class,     ///< between bool, integers and floats, or to a base class
    Aggregate, ///< between structs and arrays of one layout
    Truncation,
};
constexpr ConversionCost costOf(ConversionStep step) { return ConversionCost{1} << (6 * static_cast<unsigned>(step)); }

ConversionCost conversionCost(ir::ScalarKind from, ir::ScalarKind to);
/// Between the shapes of two scalars, vectors or matrices. Absent, here and below, if there is no implicit conversion.
std::optional<ConversionCost> shapeCost(const ir::Type* from, const ir::Type* to);
std::optional<ConversionCost> conversionCost(Context& context, const ir::Type* from, const ir::Type* to);

/// Reports if there is no implicit conversion, and warns of truncation. Resolves literal types.
ir::Expr* convertImplicitly(Context& context, ir::Expr* value, const ir::Type* type);
/// `(type)value`.
ir::Expr* convertExplicitly(Context& context, ir::Expr* value, const ir::Type* type, ir::SourceLoc loc);
/// A scalar, vector, matrix or enum with other components, in the same shape.
ir::Expr* convertComponents(Context& context, ir::Expr* value, ir::ScalarKind kind);

/// The part of a struct that is its direct or indirect base `base`, or the struct itself; null if it has none.
ir::Expr* selectBase(Context& context, ir::Expr* value, const ir::Type* base);

/// Gives a value of a literal type its default type: float, or the first of int, uint and int64_t that fits.
ir::Expr* resolveLiteral(Context& context, ir::Expr* value);
/// An enum as its integer, a ConstantBuffer<T> as its T; any other value as it is.
ir::Expr* decay(Context& context, ir::Expr* value);

/// The usual arithmetic conversions. Literal only if both are, and bool only if both are.
ir::ScalarKind commonScalar(ir::ScalarKind left, ir::ScalarKind right);
/// Whichever of two scalar, vector or matrix shapes both convert to, with components of `kind`; null if there is none.
const ir::Type* commonShape(Context& context, const ir::Type* left, const ir::Type* right, ir::ScalarKind kind);

} // namespace kiln::front::hlsl
