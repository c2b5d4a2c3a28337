// Type specifiers, arrays and structures (GLSL 4.60 sections 4.1.8 and 4.1.9).
#include "GLSL/Declarations/Types.h"

#include "Check/Lookup.h"
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/SpirvIntrinsics.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Extensions/TypeGates.h"
#include "GLSL/Variables/Uses.h"
#include "GLSL/Words.h"
#include "Types/TypeLimits.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(ArraySizeNotConstant, "an array size must be a constant integer");
KILN_ERROR(ArraySizeNotPositive, "array size {} is not between 1 and 2147483647");
KILN_ERROR(ArraySizeRequired, "this array needs a size");
KILN_ERROR(NestedStructDefinition, "a structure cannot be defined inside a structure or block");
KILN_ERROR(NotATypeName, "'{}' is not a type");
KILN_ERROR(VoidMember, "member '{}' cannot have type 'void'");

using ir::Qualifier;
using ir::Storage;
using ir::Type;

const Type* sizedArrayOf(Context& context, const Type* element, Syntax sizeSyntax) {
    ir::Expr* size = checkValue(context, sizeSyntax);
    const bool isSpecialized = size->has(ir::ExprFlag::SpecConstant);
    if (size->isError())
        return context.types.array(element, 1);
    if (!size->type->isScalar() || !ir::isInteger(size->type->scalar) || !(isSpecialized || size->is<ir::Constant>())) {
        context.diagnostics.report(ArraySizeNotConstant, sizeSyntax.loc());
        return context.types.array(element, 1);
    }
    const ir::Constant* known = defaultValue(context, size);
    int64_t count = known ? known->values[0].asInt() : 1;
    if (count < 1 || count > INT32_MAX) {
        // The default of an expression need not be a size that is ever used.
        if (!isSpecialized || size->is<ir::VariableRef>())
            context.diagnostics.report(ArraySizeNotPositive, sizeSyntax.loc(), count);
        count = 1;
    }
    return isSpecialized ? context.types.specializedArray(element, size, static_cast<uint32_t>(count))
                         : context.types.array(element, static_cast<uint32_t>(count));
}

const Type* withOwnSizes(Context& context, const Type* type) {
    if (!type->isArray())
        return type;
    const Type* element = withOwnSizes(context, type->element);
    return type->implicitSize ? unsizedArrayOf(context, element) : context.types.withElement(type, element);
}

void adoptStructMember(Context& context, Declared& member, const Type* type, const Declared* /*block*/) {
    constexpr std::string_view subject = "a member of a structure";
    if (member.storage != Storage::Temporary)
        context.diagnostics.report(MisplacedQualifier, member.loc, spellingOf(member.storage), subject);
    else if (!forbidLayout(context, member, subject))
        forbid(context, member,
               interfaceQualifiers | (type->containsOpaque() ? ir::QualifierFlags() : ir::memoryQualifiers) |
                   Qualifier::Invariant | Qualifier::NonUniform,
               subject);

    requireSized(context, type, member.loc);
    member.storage =
        context.scopes.atGlobalScope() && !member.has(Qualifier::Precise) ? Storage::Global : Storage::Temporary;
    member.layout = {};
}

const Type* defineStruct(Context& context, Syntax definition) {
    const ir::NestingGuard guard(context.compilation, definition.loc());
    const ir::Name name = definition.name();
    if (context.declarations.structDepth > 0 && context.version() != 110)
        context.diagnostics.report(NestedStructDefinition, definition.loc());
    const Type* type = context.types.newStruct(name, definition.loc());
    readMembers(context, *type->structure, definition.child(0), adoptStructMember, nullptr);
    ir::enforceTypeLimits(context.compilation, type, definition.loc());
    if (!name.text().empty()) {
        checkNameIsFree(context, name, definition.loc());
        declareSymbol(context, {.kind = SymbolKind::Type, .name = name, .loc = definition.loc(), .type = type});
    }
    return type;
}

const Type* resolveName(Context& context, Syntax specifier) {
    const ir::Name name = specifier.name();
    const Symbol* symbol = context.scopes.find(name);
    if (symbol && symbol->kind == SymbolKind::Type)
        return symbol->type;
    if (const Type* builtin = context.declarations.typeNames.get(name))
        return builtin->kind == ir::TypeKind::Parameterized || specifier.child(1)
                   ? resolveParameterizedType(context, builtin, specifier)
                   : builtin;
    if (symbol ? !symbol->variable || !symbol->variable->type->isError()
               : !reportUnavailableWord(context, name, specifier.loc())) {
        context.diagnostics.report(NotATypeName, specifier.loc(), name);
        noteOrigin(context, name, specifier.loc());
    }
    return context.types.error();
}

} // namespace

const Type* unsizedArrayOf(Context& context, const Type* element) {
    const Type* type = context.types.unsizedArray(element);
    if (type->implicitSize)
        context.unit.implicitSizes.push(context.arena, type->implicitSize);
    return type;
}

const Type* withLeaf(ir::TypeTable& types, const Type* type, const Type* leaf) {
    return type->isArray() ? types.withElement(type, withLeaf(types, type->element, leaf)) : leaf;
}

const Type* applyArraySizes(Context& context, const Type* element, Syntax sizes) {
    for (uint32_t i = sizes.size(); i-- > 0;) {
        const Syntax size = sizes.child(i);
        if (element->isArray())
            context.require(gates::arraysOfArrays, size.loc(), "an array of arrays");
        element = size.child(0) ? sizedArrayOf(context, element, size.child(0)) : unsizedArrayOf(context, element);
        ir::enforceTypeLimits(context.compilation, element, size.loc());
    }
    return element;
}

const Type* resolveType(Context& context, Syntax type) {
    const auto [qualifiers, specifier, sizes] = type.parts<3>();
    const Type* element = specifier.is(SyntaxKind::TypeName)    ? resolveName(context, specifier)
                          : specifier.is(SyntaxKind::Struct)    ? defineStruct(context, specifier)
                          : specifier.is(SyntaxKind::SpirvType) ? resolveSpirvType(context, specifier)
                                                                : context.types.error();
    if (!sizes)
        return element;
    context.require(gates::arrayValues, type.loc(), "an array size after a type");
    return applyArraySizes(context, element, sizes);
}

const Type* declaratorType(Context& context, const Type* base, Syntax declarator) {
    return applyArraySizes(context, withOwnSizes(context, base), declarator.child(0));
}

bool requireSized(Context& context, const Type* type, ir::SourceLoc loc) {
    for (; type->isArray(); type = type->element) {
        if (type->isUnsizedArray()) {
            context.diagnostics.report(ArraySizeRequired, loc);
            return false;
        }
    }
    return true;
}

void readMembers(Context& context, ir::Structure& structure, Syntax members, MemberCheck adopt, const Declared* block) {
    ++context.declarations.structDepth;
    for (const Syntax line : members) {
        if (!line.is(SyntaxKind::Variables))
            continue;
        const auto [attributes, typeSyntax, declarators] = line.parts<3>();
        Declared common = readQualifiers(context, typeSyntax.child(0), typeSyntax.loc());
        const Type* base = resolveType(context, typeSyntax);
        resolvePrecision(context, common, base, typeSyntax.loc());
        for (const Syntax declarator : declarators) {
            const ir::Name name = declarator.name();
            Declared declared = common;
            declared.loc = declarator.loc();
            const Type* type = declaratorType(context, base, declarator);
            if (base->withoutArrays()->isVoid()) {
                context.diagnostics.report(VoidMember, declared.loc, name);
                type = context.types.error();
            }
            adopt(context, declared, type, block);
            if (const int previous = structure.find(name); previous >= 0)
                reportRedefinition(context, name, declared.loc, structure.members[static_cast<size_t>(previous)].loc);
            else
                structure.members.push(context.arena, {name, type, declared.loc, declared});
        }
    }
    --context.declarations.structDepth;
}

} // namespace kiln::front::glsl
