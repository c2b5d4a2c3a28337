#include "HLSL/Declarations/Records.h"

#include "Check/Lookup.h"
#include "HLSL/Declarations/Declarations.h"
#include "HLSL/Declarations/Functions.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Interface.h"
#include "HLSL/Names.h"
#include "Types/TypeLimits.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(BadBase, "'{}' cannot be a base: {}");
KILN_ERROR(BadField, "field '{}' {}");
KILN_ERROR(BadEnumBase, "the underlying type of an enum must be an integer, not '{}'");

Record& makeRecord(Context& context, const Type* type) {
    Record& record =
        *context.arena.make<Record>(type, context.scopes.makeLasting(context.scopes.current(), type->structure->name));
    record.outer = context.openRecord;
    record.isInTemplate = record.outer && record.outer->isInTemplate;
    type->structure->detail = &record;
    return record;
}

Symbol symbolOf(Syntax specifier, const Type* type) {
    return {.kind = SymbolKind::Type, .name = specifier.name(), .loc = specifier.loc(), .type = type};
}

void inherit(Context& context, Record& record, Syntax baseName) {
    const Type* type =
        requireComplete(context, resolveFoundType(context, baseName, findName(context, baseName)).type, baseName.loc());
    const Record* base = type->isStruct() ? recordOf(type) : nullptr;
    if (base && base->isInterface)
        return;
    if (!base || record.type->structure->hasBase) {
        context.diagnostics.report(BadBase, baseName.loc(), type,
                                   base ? "a struct can have only one" : "it is not a struct of this shader");
        return;
    }
    record.type->structure->hasBase = true;
    record.scope->imports.push(context.arena, base->scope);
    record.type->structure->members.push(context.arena, {.type = type, .loc = baseName.loc()});
}

/// Null for an annotation of another kind. `: name` is a width if the name is that of an integer constant.
Expr* bitWidthIn(Context& context, Syntax annotation, const Type* type) {
    if (annotation.is(SyntaxKind::BitWidth))
        return checkExpression(context, annotation.child(0));
    if (!annotation.is(SyntaxKind::Semantic) || type->count != 1 || !isInteger(type->scalar) ||
        !context.isAtLeast(2021))
        return nullptr;
    const Symbol* symbol = context.scopes.find(annotation.name());
    const Variable* variable = symbol ? symbol->variable : nullptr;
    return variable && variable->value && constantInteger(variable->value) ? variable->value : nullptr;
}

/// Bit-fields share an integer while their types have one size and they fit in it. Returns what is wrong, or null.
const char* placeBitField(Context& context, Record& record, Member& member, Expr* widthValue) {
    const std::optional<int64_t> width = requireConstantInteger(context, widthValue, "a bit-field's width");
    const unsigned capacity = bitsOf(member.type->scalar);
    if (!width || member.type->isError())
        return nullptr;
    if (!context.isAtLeast(2021))
        return "cannot be a bit-field before HLSL 2021";
    if ((!member.type->isScalar() && member.type->kind != TypeKind::Enum) || isFloat(member.type->scalar))
        return "cannot be a bit-field, as its type is not an integer";
    if (*width < (member.name ? 1 : 0) || *width > capacity)
        return "must be at least one bit wide and no wider than its type";
    member.bitWidth = static_cast<uint8_t>(*width);
    if (record.usedBits != 0 && bitsOf(record.type->members().back().type->scalar) == capacity &&
        record.usedBits + *width <= capacity) {
        member.sharesStorage = true;
        member.bitOffset = static_cast<uint8_t>(record.usedBits);
    }
    return nullptr;
}

void declareEnumerators(Context& context, const Record& record, Syntax enumerators) {
    Scope* outer = context.scopes.current();
    const ScopeSwitch inside(context, record.scope);
    const Type* type = record.type;
    Scalar next;
    for (const Syntax enumerator : enumerators) {
        if (const Syntax value = enumerator.child(0))
            next = Scalar::ofInt(
                requireConstantInteger(context, checkExpression(context, value), "an enumerator's value").value_or(0));
        Variable* variable = context.ast.variable(enumerator.name(), type, Storage::Const, enumerator.loc());
        variable->value =
            context.ast.constant(type, context.arena.list({narrow(next, type->scalar)}), enumerator.loc());
        ++next.bits;
        const Symbol symbol{
            .kind = SymbolKind::Variable, .name = enumerator.name(), .loc = enumerator.loc(), .variable = variable};
        if (record.isScopedEnum) {
            declareUnique(context, symbol);
        } else {
            context.scopes.declare(symbol);
            const ScopeSwitch around(context, outer);
            declareUnique(context, symbol);
        }
    }
}

} // namespace

Record& makeStruct(Context& context, Name name, SourceLoc loc) {
    const Type* type = context.types.newStruct(name, loc);
    type->structure->isComplete = false;
    return makeRecord(context, type);
}

void defineStruct(Context& context, Record& record, Syntax specifier) {
    const auto [members, bases, arguments, attributes] = specifier.parts<4>();
    record.isStarted = true;
    record.isInterface = specifier.recordKeyword() == RecordKeyword::Interface;
    checkAttributes(context, readAnnotations(context, {}, readAttributes(context, attributes), {}),
                    AttributeSite::Struct);
    {
        const Detour inside(context, record.scope, &record);
        for (const Syntax base : bases)
            inherit(context, record, base);
        for (const Syntax member : members)
            declare(context, member);
    }
    record.type->structure->isComplete = true;
    enforceTypeLimits(context.compilation, record.type, specifier.loc());
    // Methods see every member of the structs around them, also those declared later.
    for (Function* method : record.methodsToCheck) {
        if (context.openRecord && context.openRecord == record.outer)
            record.outer->methodsToCheck.push(context.arena, method);
        else
            checkBody(context, *method);
    }
}

const Type* declareStruct(Context& context, Syntax specifier) {
    const Name name = specifier.name();
    const bool isDefinition = bool(specifier.child(0));
    const Symbol* previous =
        isDefinition || !name ? context.scopes.findIn(context.scopes.current(), name) : context.scopes.find(name);
    Record* record = previous && previous->kind == SymbolKind::Type && previous->type->isStruct()
                         ? recordOf(previous->type)
                         : nullptr;
    if (!record || (isDefinition && record->isStarted)) {
        record = &makeStruct(context, name, specifier.loc());
        if (name)
            declareUnique(context, symbolOf(specifier, record->type));
    }
    if (isDefinition)
        defineStruct(context, *record, specifier);
    return record->type;
}

void declareField(Context& context, Syntax declarator, const Type* type, const Annotations& annotations) {
    Record& record = *context.openRecord;
    Member member{.name = declarator.name(), .type = type, .loc = declarator.loc(), .detail = &annotations};
    member.qualifiers.flags.set(Qualifier::Precise, annotations.has(Modifier::Precise));
    const char* problem = declarator.child(1) ? "cannot have an initializer" : nullptr;
    if (type->isUnsizedArray() && !type->containsOpaque())
        problem = "needs an array size";
    for (const Syntax annotation : declarator.child(2))
        if (Expr* width = problem ? nullptr : bitWidthIn(context, annotation, type))
            problem = placeBitField(context, record, member, width);
    if (problem)
        context.diagnostics.report(BadField, member.loc, member.name, problem);
    record.usedBits = member.bitWidth == 0 ? 0U : member.bitOffset + member.bitWidth;
    if (!member.name && member.bitWidth == 0)
        return;

    applyMemberAnnotations(context, member, annotations);
    const auto index = static_cast<uint32_t>(record.type->members().size());
    record.type->structure->members.push(context.arena, member);
    declareEntity(
        context,
        {.kind = SymbolKind::Other, .name = member.name, .loc = member.loc, .memberIndex = index, .type = record.type},
        {.kind = Entity::Kind::Field});
}

const Type* declareEnum(Context& context, Syntax specifier) {
    const auto [enumerators, base] = specifier.parts<2>();
    const Symbol* previous = specifier.name() ? context.scopes.find(specifier.name()) : nullptr;
    if (previous && previous->kind == SymbolKind::Type && previous->type->kind == TypeKind::Enum) {
        Record& record = *recordOf(previous->type);
        // A use of the enum, or the definition of one that was only declared.
        if (!enumerators || !record.scope->newest) {
            declareEnumerators(context, record, enumerators);
            return record.type;
        }
    }
    const Type* integer = base ? resolveType(context, base).type : context.types.intType();
    if (!integer->isScalar() || !isInteger(integer->scalar)) {
        context.diagnostics.report(BadEnumBase, base.loc(), integer);
        integer = context.types.intType();
    }
    auto* structure = context.arena.make<Structure>(specifier.name(), specifier.loc());
    const Type* type = context.types.intern(
        {.kind = TypeKind::Enum, .scalar = integer->scalar, .count = 1, .element = integer, .structure = structure});
    Record& record = makeRecord(context, type);
    record.isStarted = true;
    record.isScopedEnum = specifier.isScoped();
    if (specifier.name())
        declareUnique(context, symbolOf(specifier, type));
    declareEnumerators(context, record, enumerators);
    return type;
}

} // namespace kiln::front::hlsl
