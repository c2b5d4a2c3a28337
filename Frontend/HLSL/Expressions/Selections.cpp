// Subscripts, members and swizzles.

#include "Check/Lookup.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Names.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotSubscriptable, "a value of type '{}' cannot be subscripted");
KILN_ERROR(SubscriptOutOfBounds, "index {} is out of bounds for '{}'");
KILN_ERROR(InvalidHlslSwizzle, "'.{}' is not a swizzle of '{}': {}");
KILN_ERROR(HasNoMembers, "a value of type '{}' has no member '{}'");
KILN_ERROR(MemberIsNotAField, "'{}' is {}, not a field");
KILN_ERROR(NotABaseOf, "'{}' is not a base of '{}'");

struct SwizzleText {
    std::array<uint8_t, 4> components{};
    size_t count = 0;
    const char* problem = nullptr;

    void add(size_t component, bool isInRange) {
        if (!isInRange)
            problem = "a component is out of range";
        else if (count == components.size())
            problem = "it has more than four components";
        else
            components[count++] = static_cast<uint8_t>(component);
    }
};

SwizzleText parseVectorSwizzle(std::string_view text, uint32_t size) {
    const std::string_view letters = text[0] >= 'w' ? "xyzw" : "rgba";
    SwizzleText swizzle;
    for (const char letter : text) {
        const size_t component = letters.find(letter);
        if (component == std::string_view::npos)
            return {.problem = "its letters must all be from 'xyzw' or all from 'rgba'"};
        swizzle.add(component, component < size);
    }
    return swizzle;
}

/// `_m00_m11`, which counts from 0, or `_11_22`.
SwizzleText parseMatrixSwizzle(std::string_view text, const Type* matrix) {
    const std::string_view prefix = text.starts_with("_m") ? "_m" : "_";
    const char origin = prefix.size() == 2 ? '0' : '1';
    SwizzleText swizzle;
    for (; !text.empty(); text.remove_prefix(prefix.size() + 2)) {
        if (!text.starts_with(prefix) || text.size() < prefix.size() + 2 || text[prefix.size()] > '9')
            return {.problem = "write it like '_m00_m11' or like '_11_22'"};
        const auto row = static_cast<uint32_t>(text[prefix.size()] - origin);
        const auto column = static_cast<uint32_t>(text[prefix.size() + 1] - origin);
        swizzle.add(4 * row + column, row < matrix->count && column < matrix->element->count);
    }
    return swizzle;
}

Expr* applySwizzle(Context& context, Expr* base, Name name, SourceLoc loc) {
    const Type* type = base->type;
    const SwizzleText swizzle =
        type->isMatrix() ? parseMatrixSwizzle(name.text(), type) : parseVectorSwizzle(name.text(), type->count);
    if (swizzle.problem)
        return context.fail(InvalidHlslSwizzle, loc, name, type, swizzle.problem);
    if (swizzle.count == 1 && type->isScalar())
        return base;
    if (swizzle.count == 1 && type->isMatrix())
        return context.ast.index(context.ast.index(base, swizzle.components[0] / 4U, loc), swizzle.components[0] % 4U,
                                 loc);
    return context.ast.swizzle(base, {swizzle.components.data(), swizzle.count}, loc);
}

Expr* applyField(Context& context, Expr* base, Name name, SourceLoc loc) {
    const Record* record = recordOf(base->type);
    if (!record) {
        const int index = base->type->structure->find(name);
        return index < 0 ? reportNoMember(context, base->type, name, loc)
                         : context.ast.member(base, static_cast<uint32_t>(index), loc);
    }
    const Symbol* symbol = context.scopes.findMember(record->scope, name);
    if (!symbol)
        return reportNoMember(context, base->type, name, loc);
    if (symbol->kind == SymbolKind::Variable)
        return context.ast.use(symbol->variable, loc);
    Expr* holder = entityOf(symbol, Entity::Kind::Field) ? selectBase(context, base, symbol->type) : nullptr;
    if (!holder)
        return context.fail(MemberIsNotAField, loc, name,
                            symbol->kind == SymbolKind::Function ? "a method" : "a type or template");
    return context.ast.member(holder, symbol->memberIndex, loc);
}

} // namespace

Expr* applyIndex(Context& context, Expr* base, Expr* index, SourceLoc loc) {
    const Type* type = base->type;
    if (base->isError() || index->isError())
        return context.ast.invalid(loc);
    if (!type->isArray() && !type->isVector() && !type->isMatrix())
        return isObject(type) ? subscriptObject(context, base, index, loc) : context.fail(NotSubscriptable, loc, type);
    index = convertToIndex(context, index);
    if (const std::optional<int64_t> position = constantInteger(index)) {
        // As in C, a member with one element may stand for a longer array.
        const bool isOpenEnded = type->isArray() && type->count == 1 && base->is<MemberAccess>();
        const bool isBounded = !type->isUnsizedArray() && !type->sizeExpression && !isOpenEnded;
        if (*position < 0 || (isBounded && *position >= type->arraySize()))
            return context.fail(SubscriptOutOfBounds, index->loc, *position, type);
    }
    return context.ast.index(base, index, loc);
}

Expr* applyMember(Context& context, Expr* base, Name name, SourceLoc loc) {
    base = decay(context, base);
    const Type* type = base->type;
    if (type->isBasic())
        return applySwizzle(context, base, name, loc);
    if (isObject(type))
        return memberOfObject(context, base, name, loc);
    if (type->isStruct())
        return applyField(context, base, name, loc);
    if (type->isArray() && !type->isUnsizedArray() && name == "Length" &&
        (!context.isAtLeast(2017) || context.hlsl.lenient))
        return context.ast.uintConstant(type->arraySize(), loc);
    return context.fail(HasNoMembers, loc, type, name);
}

Expr* checkMemberObject(Context& context, Syntax access) {
    Expr* object = checkExpression(context, access.child(0));
    const Syntax scope = access.child(1);
    if (!scope || object->isError())
        return object;
    object = decay(context, object);
    const NamedScope named = resolveScope(context, scope);
    if (!named.scope)
        return context.ast.invalid(access.loc());
    Expr* base = named.record ? selectBase(context, object, named.record->type) : nullptr;
    return base ? base : context.fail(NotABaseOf, scope.loc(), scope.name(), object->type);
}

} // namespace kiln::front::hlsl
