#include "HLSL/Declarations/Types.h"

#include "HLSL/Declarations/Records.h"
#include "HLSL/Declarations/TypeNames.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Names.h"
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Templates/Templates.h"
#include "Types/Layout.h"
#include "Types/TypeLimits.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotAType, "'{}' does not name a type");
KILN_ERROR(IncompleteType, "type '{}' is incomplete here");
KILN_NOTE(IncompleteTypeDeclared, "'{}' is declared here");
KILN_ERROR(BadShapeArguments, "'{}' takes a scalar type and {} from 1 to 4");
KILN_ERROR(InvalidArrayLength, "an array size must be from 1 to {}, not {}");
KILN_ERROR(BadArrayElement, "an array cannot have elements of type '{}'");
KILN_ERROR(ModifierNeedsType, "'{}' applies only to {}, not to '{}'");

constexpr int64_t maxArraySize = INT32_MAX;

/// `vector<T, N>` and `matrix<T, R, C>`; what is left out is `float` or 4.
const Type* shapeType(Context& context, Syntax name, bool isMatrix) {
    const TemplateArguments arguments = checkTemplateArguments(context, name.child(1));
    if (hasError(arguments))
        return context.types.error();
    const Type* scalar = arguments.empty() ? context.types.floatType() : arguments[0].type;
    bool isValid = scalar && scalar->isScalar() && arguments.size() <= (isMatrix ? 3U : 2U);
    std::array<int64_t, 2> sizes{4, 4};
    for (size_t index = 1; isValid && index < arguments.size(); ++index) {
        int64_t& size = sizes[index - 1];
        size = arguments[index].value ? constantInteger(decay(context, arguments[index].value)).value_or(0) : 0;
        isValid = size >= 1 && size <= 4;
    }
    if (!isValid)
        return context.fail(BadShapeArguments, name.loc(), name.name(), isMatrix ? "two sizes" : "a size")->type;
    const auto first = static_cast<uint32_t>(sizes[0]);
    return isMatrix ? context.types.matrix(scalar->scalar, first, static_cast<uint32_t>(sizes[1]))
                    : context.types.vector(scalar->scalar, first);
}

const Type* undeclaredType(Context& context, Syntax name, const FoundName& found) {
    if (found.mayBeGlobalBuiltin) {
        if (const Type* type = builtinType(context, name.name(), name.loc()))
            return type;
        if (name.name() == "vector" || name.name() == "matrix")
            return shapeType(context, name, name.name() == "matrix");
    }
    FoundApiName api = findApiName(context, name, found);
    if (api.kind != ApiNameKind::Type && api.kind != ApiNameKind::TypeTemplate)
        return reportUnknownName(context, name, found)->type;
    Modifiers modifiers;
    const TemplateArguments arguments = checkTemplateArguments(context, name.child(1), &modifiers);
    if (hasError(arguments))
        return context.types.error();
    api.name.majorness = majornessOf(modifiers);
    // A buffer pointer may point to the struct that holds it.
    if (name.name() != "BufferPointer" && !completeArguments(context, arguments, name.loc()))
        return context.types.error();
    return apiType(context, api.name, arguments);
}

DeclaredType typeOfSymbol(Context& context, const Symbol& symbol) {
    const Entity* entity = entityOf(&symbol, Entity::Kind::Typedef);
    if (entity && entity->annotations)
        requireFeatures(context, *entity->annotations);
    return {symbol.type, entity ? entity->modifiers : Modifiers()};
}

DeclaredType resolveSpecifier(Context& context, Syntax specifier) {
    switch (specifier.kind()) {
    case SyntaxKind::TypeName: return resolveFoundType(context, specifier, findName(context, specifier));
    case SyntaxKind::Struct: return {declareStruct(context, specifier), {}};
    case SyntaxKind::Enum: return {declareEnum(context, specifier), {}};
    case SyntaxKind::TypeOf: return {typeOfUnevaluated(context, specifier.child(0)), {}};
    default: return {context.types.error(), {}};
    }
}

const Type* applyTypeModifiers(Context& context, const Type* type, Modifiers modifiers, SourceLoc loc) {
    const Type* element = type->withoutArrays();
    const auto require = [&](Modifier modifier, bool isSuitable, const char* suitable) {
        if (modifiers.has(modifier) && !isSuitable)
            context.diagnostics.report(ModifierNeedsType, loc, spelling(modifier), suitable, type);
    };
    const bool mayHaveMajorness = element->isMatrix() || context.hlsl.lenient;
    require(Modifier::RowMajor, mayHaveMajorness, "matrices");
    require(Modifier::ColumnMajor, mayHaveMajorness, "matrices");
    require(Modifier::SNorm, isFloat(element->scalar), "floating-point types");
    require(Modifier::UNorm, isFloat(element->scalar), "floating-point types");
    require(Modifier::Unsigned, isInteger(element->scalar), "integer types");
    if (!modifiers.has(Modifier::Unsigned) || !element->isBasic() || !isSigned(element->scalar))
        return type;
    const bool isMinimum = traitsOf(element->scalar).isRelaxed;
    return context.types.withScalar(type, isMinimum ? ScalarKind::Min16Uint
                                                    : scalarKindOf(ScalarClass::Unsigned, bitsOf(element->scalar)));
}

const Type* applyArraySize(Context& context, const Type* element, Syntax arraySize) {
    if (element->isVoid() || element->kind == TypeKind::String)
        return context.fail(BadArrayElement, arraySize.loc(), element)->type;
    if (!arraySize.child(0))
        return context.types.unsizedArray(element);
    Expr* size = decay(context, checkExpression(context, arraySize.child(0)));
    if (size->has(ExprFlag::SpecConstant) && size->type->isScalar() && isInteger(size->type->scalar)) {
        const Variable* variable = rootVariable(size);
        const int64_t initial = variable && variable->value ? constantInteger(variable->value).value_or(1) : 1;
        return context.types.specializedArray(element, size,
                                              static_cast<uint32_t>(std::clamp<int64_t>(initial, 1, maxArraySize)));
    }
    const std::optional<int64_t> count = requireConstantInteger(context, size, "an array size");
    if (!count)
        return context.types.error();
    if (*count < 1 || *count > maxArraySize)
        return context.fail(InvalidArrayLength, size->loc, maxArraySize, *count)->type;
    return context.types.array(element, static_cast<uint32_t>(*count));
}

TypeParameter checkTemplateArgument(Context& context, Syntax argument, Modifiers* modifiers) {
    if (argument.is(SyntaxKind::Type)) {
        const DeclaredType declared = resolveType(context, argument);
        if (modifiers)
            *modifiers = declared.modifiers;
        return {declared.type};
    }
    if (argument.is(SyntaxKind::Identifier))
        if (const FoundName found = findName(context, argument); found.symbol && namesType(*found.symbol))
            return {resolveFoundType(context, argument, found).type};
    Expr* value = resolveLiteral(context, checkExpression(context, argument));
    return value->isError() ? TypeParameter{value->type} : TypeParameter{nullptr, value};
}

} // namespace

const Type* typeOfUnevaluated(Context& context, Syntax expression) {
    const size_t callsBefore = context.current.function ? context.current.function->calls.size() : 0;
    const size_t usesBefore = context.api->stageUses.size();
    const Type* type = resolveLiteral(context, checkExpression(context, expression))->type;
    // What it calls need not be defined, nor be available in the stage.
    if (context.current.function)
        context.current.function->calls.truncate(callsBefore);
    context.api->stageUses.resize(usesBefore);
    return type;
}

DeclaredType resolveFoundType(Context& context, Syntax name, const FoundName& found) {
    if (!found.symbol)
        return {undeclaredType(context, name, found), {}};
    const Entity* entity = entityOf(found.symbol, Entity::Kind::Template);
    Template* pattern = entity ? entity->pattern : nullptr;
    if (found.symbol->kind == SymbolKind::Type) {
        // Within an instance, its template's name means the instance unless arguments follow.
        const Record* record = recordOf(found.symbol->type);
        if (!name.child(1) || !record || !record->instance)
            return typeOfSymbol(context, *found.symbol);
        pattern = record->instance->pattern;
    }
    if (!pattern || pattern->kind == Template::Kind::Variable)
        return {context.fail(NotAType, name.loc(), name.name())->type, {}};

    const TemplateInstance* instance =
        instantiate(context, *pattern, checkTemplateArguments(context, name.child(1)), name.loc());
    if (instance && instance->symbol)
        return typeOfSymbol(context, *instance->symbol);
    return {instance && instance->type ? instance->type : context.types.error(), {}};
}

DeclaredType resolveType(Context& context, Syntax type) {
    const NestingGuard guard(context.compilation, type.loc());
    const auto [qualifiers, specifier, sizes] = type.parts<3>();
    DeclaredType result = resolveSpecifier(context, specifier);
    constexpr Modifiers majorness{Modifier::RowMajor, Modifier::ColumnMajor};
    if (qualifiers) {
        const Modifiers written = readModifiers(context, qualifiers);
        result.type = applyTypeModifiers(context, result.type, written, type.loc());
        if (written.has(majorness))
            result.modifiers.remove(majorness);
        result.modifiers.add(written);
    }
    if (type.packing() != MatrixPacking::Default && !result.modifiers.has(majorness) &&
        result.type->withoutArrays()->isMatrix())
        result.modifiers.add(type.packing() == MatrixPacking::RowMajor ? Modifier::RowMajor : Modifier::ColumnMajor);
    result.type = applyArraySizes(context, result.type, sizes);
    return result;
}

const Type* resolveCompleteType(Context& context, Syntax type) {
    return requireComplete(context, resolveType(context, type).type, type.loc());
}

const Type* requireComplete(Context& context, const Type* type, SourceLoc loc) {
    const Type* element = type->withoutArrays();
    if (!element->isStruct() || element->structure->isComplete)
        return type;
    if (Record* record = recordOf(element); record->instance && !record->isStarted)
        instantiateMembers(context, *record, loc);
    if (element->structure->isComplete)
        return type;
    context.diagnostics.report(IncompleteType, loc, element)
        .report(IncompleteTypeDeclared, element->structure->loc, element);
    return context.types.error();
}

const Type* applyArraySizes(Context& context, const Type* element, Syntax sizes) {
    for (uint32_t index = sizes.size(); index-- > 0;)
        element = applyArraySize(context, element, sizes.child(index));
    if (sizes)
        enforceTypeLimits(context.compilation, element, sizes.child(0).loc());
    return element;
}

TemplateArguments checkTemplateArguments(Context& context, Syntax arguments, Modifiers* modifiersOfFirst) {
    const std::span<TypeParameter> result = context.arena.array<TypeParameter>(arguments.size());
    for (uint32_t index = 0; index < result.size(); ++index)
        result[index] = checkTemplateArgument(context, arguments.child(index), index == 0 ? modifiersOfFirst : nullptr);
    return result;
}

bool hasError(TemplateArguments arguments) {
    return std::ranges::any_of(arguments,
                               [](const TypeParameter& argument) { return argument.type && argument.type->isError(); });
}

bool completeArguments(Context& context, TemplateArguments arguments, SourceLoc loc) {
    return std::ranges::all_of(arguments, [&](const TypeParameter& argument) {
        return !argument.type || !requireComplete(context, argument.type, loc)->isError();
    });
}

Majorness majornessOf(Modifiers modifiers) {
    if (modifiers.has(Modifier::RowMajor))
        return Majorness::ColumnMajor;
    return modifiers.has(Modifier::ColumnMajor) ? Majorness::RowMajor : Majorness::None;
}

uint32_t sizeOf(const Type* type) { return extentOf(type, {Packing::FxcStructured}).size; }

} // namespace kiln::front::hlsl
