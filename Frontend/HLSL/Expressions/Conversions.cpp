#include "HLSL/Expressions/Conversions.h"

#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Expressions/Literals.h"
#include "HLSL/Symbols.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NoImplicitConversion, "cannot implicitly convert '{}' to '{}'");
KILN_NOTE(CastWouldConvert, "a cast would convert it: '({})'");
KILN_ERROR(NoCast, "cannot cast '{}' to '{}'");
KILN_WARNING(ImplicitTruncation, "conversion", "implicit truncation of '{}' to '{}'");

/// Splats, truncates or regroups components that already have the right kind.
Expr* reshape(Context& context, Expr* value, const Type* type) {
    if (value->type == type)
        return value;
    if (value->type->componentCount() == 1 && type->componentCount() > 1) {
        if (type->isMatrix())
            return fill(context, type, value, value->loc);
        value = reshape(context, value, context.types.scalar(type->scalar));
    }
    return context.ast.construct(type, {&value, 1}, value->loc);
}

/// Where conversionCost() says that it can be done.
Expr* applyConversion(Context& context, Expr* value, const Type* type) {
    const Type* from = value->type;
    if (from->isError() || type->isError())
        return context.ast.invalid(value->loc);
    if (type->isBasic() && (from->isBasic() || from->kind == TypeKind::Enum))
        return reshape(context, convertComponents(context, value, type->scalar), type);
    if (sameType(from, type) || type->isUnsizedArray())
        return value;
    if (objectConverts(from, type, false))
        return convertObject(context, value, type);
    if (Expr* base = selectBase(context, value, type))
        return base;
    return assemble(context, type, {&value, 1}, value->loc);
}

bool isNumericLeaf(const Type& type) { return type.isBasic() || type.kind == TypeKind::Enum; }

/// [Conv.flat] and [Conv.asplat].
bool castsFlatly(const Type* from, const Type* to) {
    const auto isFlat = [](const Type* type) {
        return isNumericLeaf(*type) || (type->isAggregate() && !type->isUnsizedArray());
    };
    if (!isFlat(from) || !isFlat(to) || (from->isMatrix() && to->isMatrix()))
        return false;
    return (isNumericLeaf(*from) && from->flatSize() == 1) || from->flatSize() >= to->flatSize();
}

} // namespace

Expr* convertComponents(Context& context, Expr* value, ScalarKind kind) {
    if (value->type->kind == TypeKind::Enum)
        value = context.ast.convert(value, value->type->element);
    if (value->type->scalar == kind || value->isError())
        return value;
    if (isLiteral(value->type->scalar) && !value->is<Constant>())
        value = settleLiteral(context, value, kind);
    return context.ast.convert(value, kind);
}

Expr* resolveLiteral(Context& context, Expr* value) {
    return isLiteral(value->type->scalar) ? settleLiteral(context, value, ScalarKind::None) : value;
}

Expr* decay(Context& context, Expr* value) {
    if (value->type->isBasic())
        return value;
    if (value->type->kind == TypeKind::Enum)
        return context.ast.convert(value, value->type->element);
    return constantBufferContents(context, value);
}

Expr* selectBase(Context& context, Expr* value, const Type* base) {
    unsigned distance = 0;
    for (const Type* type = value->type; type != base; type = baseOf(type), ++distance)
        if (!type)
            return nullptr;
    for (; distance > 0; --distance)
        value = context.ast.member(value, 0, value->loc);
    return value;
}

Expr* convertImplicitly(Context& context, Expr* value, const Type* type) {
    if (value->type == type)
        return value;
    const std::optional<ConversionCost> cost = conversionCost(context, value->type, type);
    if (!cost) {
        context.diagnostics.report(NoImplicitConversion, value->loc, value->type, type);
        if (castsFlatly(value->type, type))
            context.diagnostics.report(CastWouldConvert, value->loc, type);
        return context.ast.invalid(value->loc);
    }
    if (*cost >= costOf(ConversionStep::Truncation))
        context.diagnostics.report(ImplicitTruncation, value->loc, value->type, type);
    return applyConversion(context, value, type);
}

Expr* convertExplicitly(Context& context, Expr* value, const Type* type, SourceLoc loc) {
    if (conversionCost(context, value->type, type))
        return applyConversion(context, value, type);
    if (type->isVoid())
        return resolveLiteral(context, value);
    if (objectConverts(value->type, type, true))
        return convertObject(context, value, type);
    value = decay(context, value);
    if (type->kind == TypeKind::Enum && value->type->isBasic())
        return context.ast.convert(applyConversion(context, value, type->element), type);
    if (conversionCost(context, value->type, type))
        return applyConversion(context, value, type);
    if (!castsFlatly(value->type, type))
        return context.fail(NoCast, loc, value->type, type);
    if (value->type->isBasic() && value->type->componentCount() == 1)
        return fill(context, type, value, loc);
    return assemble(context, type, {&value, 1}, loc);
}

} // namespace kiln::front::hlsl
