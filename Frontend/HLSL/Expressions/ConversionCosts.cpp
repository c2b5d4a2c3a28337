// Which implicit conversions exist, and how they rank (HLSL specification, [Conv] and [Overload.ICS]).

#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

/// [Conv.rank]: comparable within the integers, and within the floats.
constexpr unsigned rankOf(ScalarKind kind) {
    switch (kind) {
    case ScalarKind::LiteralInt:
    case ScalarKind::LiteralFloat: return 0;
    case ScalarKind::Min10Float:
    case ScalarKind::Min12Int: return 12;
    case ScalarKind::Min16Float:
    case ScalarKind::Min16Int:
    case ScalarKind::Min16Uint: return 15;
    case ScalarKind::Half: return 16;
    default: return bitsOf(kind);
    }
}

constexpr bool isUsual(ScalarKind kind) {
    return kind == ScalarKind::Int || kind == ScalarKind::Uint || kind == ScalarKind::Float;
}

/// A vector, or a matrix with one row or one column.
bool isLinear(const Type* type) { return !type->isMatrix() || type->count == 1 || type->element->count == 1; }

/// Whether a struct or array converts to another by its flat list of scalars.
bool convertsFlatly(Context& context, const Type* from, const Type* to) {
    if (from->isArray() && to->isArray() && from->arraySize() == to->arraySize() &&
        from->element->flatSize() == to->element->flatSize())
        return conversionCost(context, from->element, to->element).has_value();
    // HLSL 2021 requires a cast between different structs.
    return !context.isAtLeast(2021) && from->flatSize() == to->flatSize() && !from->containsOpaque() &&
           !to->containsOpaque();
}

std::optional<ConversionCost> aggregateCost(Context& context, const Type* from, const Type* to) {
    if (from->isArray() && to->isUnsizedArray())
        return sameType(from->element, to->element) ? std::optional(costOf(ConversionStep::Reshape)) : std::nullopt;
    ConversionCost distance = 0;
    for (const Type* base = baseOf(from); base; base = baseOf(base), ++distance)
        if (base == to)
            return costOf(ConversionStep::Class) + distance;
    return convertsFlatly(context, from, to) ? std::optional(costOf(ConversionStep::Aggregate)) : std::nullopt;
}

} // namespace

ConversionCost conversionCost(ScalarKind from, ScalarKind to) {
    if (from == to)
        return 0;
    const ConversionCost tieBreak = isUsual(to) ? 0 : costOf(ConversionStep::Unusual);
    if (isFloat(from) != isFloat(to) || from == ScalarKind::Bool || to == ScalarKind::Bool) {
        // A bool is closer to int than to the others, and anything else is closer to a number than to bool.
        const bool isSecondChoice = from == ScalarKind::Bool ? to != ScalarKind::Int : isUnsigned(to);
        const ConversionCost detour = to == ScalarKind::Bool ? costOf(ConversionStep::Sign) : (isSecondChoice ? 1 : 0);
        return costOf(ConversionStep::Class) + 2 * tieBreak + detour;
    }
    if (isLiteral(from))
        return to == traitsOf(from).lowered ? 0 : costOf(ConversionStep::Literal) + tieBreak;
    ConversionCost cost = tieBreak + (classOf(from) != classOf(to) ? costOf(ConversionStep::Sign) : 0);
    if (rankOf(from) != rankOf(to))
        cost += costOf(rankOf(from) < rankOf(to) ? ConversionStep::Promotion : ConversionStep::Narrowing);
    return cost;
}

std::optional<ConversionCost> shapeCost(const Type* from, const Type* to) {
    const uint32_t fromCount = from->componentCount();
    const uint32_t toCount = to->componentCount();
    if (from->kind == to->kind && from->count == to->count && fromCount == toCount)
        return 0;
    if (fromCount == 1)
        return costOf(toCount == 1 ? ConversionStep::Reshape : ConversionStep::Splat);
    if (fromCount == toCount && from->kind != to->kind)
        return costOf(ConversionStep::Reshape);
    const bool fits = from->isMatrix() && to->isMatrix()
                          ? to->count <= from->count && to->element->count <= from->element->count
                          : toCount == 1 || (toCount < fromCount && isLinear(from) && isLinear(to));
    // Of two truncations, the one that drops less is better.
    return fits ? std::optional(costOf(ConversionStep::Truncation) + fromCount - toCount) : std::nullopt;
}

std::optional<ConversionCost> conversionCost(Context& context, const Type* from, const Type* to) {
    if (from == to)
        return 0;
    if (from->isBasic() && to->isBasic()) {
        const std::optional<ConversionCost> shape = shapeCost(from, to);
        return shape ? std::optional(*shape + conversionCost(from->scalar, to->scalar)) : std::nullopt;
    }
    if (from->isError() || to->isError() || sameType(from, to))
        return 0;
    if (from->kind == TypeKind::Enum && to->isBasic() && !recordOf(from)->isScopedEnum)
        return costOf(ConversionStep::Promotion) + *conversionCost(context, from->element, to);
    if (objectConverts(from, to, false))
        return costOf(ConversionStep::Reshape);
    return from->isAggregate() && to->isAggregate() ? aggregateCost(context, from, to) : std::nullopt;
}

ScalarKind commonScalar(ScalarKind left, ScalarKind right) {
    if (left == right)
        return left;
    if (isFloat(left) != isFloat(right)) {
        const ScalarKind real = isFloat(left) ? left : right;
        return real == ScalarKind::LiteralFloat && !(isLiteral(left) && isLiteral(right)) ? ScalarKind::Float : real;
    }
    if (left == ScalarKind::Bool || right == ScalarKind::Bool) {
        const ScalarKind number = left == ScalarKind::Bool ? right : left;
        return isLiteral(number) ? ScalarKind::Int : number;
    }
    const ScalarKind wider = rankOf(left) >= rankOf(right) ? left : right;
    const ScalarKind other = wider == left ? right : left;
    if (!isSigned(wider) || !isUnsigned(other) || rankOf(wider) > rankOf(other))
        return wider;
    return traitsOf(wider).isRelaxed ? ScalarKind::Min16Uint : scalarKindOf(ScalarClass::Unsigned, bitsOf(wider));
}

const Type* commonShape(Context& context, const Type* left, const Type* right, ScalarKind kind) {
    const Type* shape = nullptr;
    if (left == right || right->isScalar())
        shape = left;
    else if (left->componentCount() == 1)
        shape = right;
    else if (right->componentCount() == 1 ||
             (shapeCost(right, left) && left->componentCount() <= right->componentCount()))
        shape = left;
    else if (shapeCost(left, right))
        shape = right;
    return shape ? context.types.withScalar(shape, kind) : nullptr;
}

} // namespace kiln::front::hlsl
