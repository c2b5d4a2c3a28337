// Precision qualifiers on declarations, and their defaults (ESSL 3.20 sections 4.7.2 to 4.7.4).
#include "GLSL/Declarations/Qualifiers.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Words.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(TypeHasNoPrecision, "type '{}' cannot have a precision");
KILN_ERROR(NoDefaultPrecision, "type '{}' has no default precision here; add a qualifier, or 'precision mediump {};'");
KILN_ERROR(BadDefaultPrecision, "a default precision applies to 'float', 'int' and opaque types, not to '{}'");
KILN_ERROR(AtomicCounterPrecision, "atomic counters can only be 'highp'");

using ir::Precision;

/// One `precision` statement, and those in force before it.
struct DefaultPrecision {
    const ir::Type* type;
    Precision precision;
    const DefaultPrecision* previous;
};

/// The type whose default applies to `type`, or null if it has no precision.
const ir::Type* precisionClass(ir::TypeTable& types, const ir::Type* type) {
    type = type->withoutArrays();
    if (type->isImage() && (type->image.usage == ir::ImageUsage::Texture || type->image.isYuv)) {
        ir::ImageInfo sampled = type->image;
        sampled.usage = ir::ImageUsage::Combined;
        sampled.isYuv = false;
        return types.image(type->element, sampled);
    }
    if (type->isImage() || type->kind == ir::TypeKind::Sampler || type->kind == ir::TypeKind::AtomicCounter)
        return type;
    if (!type->isBasic() && !type->is(ir::ParameterizedKind::LongVector))
        return nullptr;
    if (type->scalar == ir::ScalarKind::Int || type->scalar == ir::ScalarKind::Uint)
        return types.intType();
    return type->scalar == ir::ScalarKind::Float ? types.floatType() : nullptr;
}

Precision predeclaredPrecision(const Context& context, const ir::Type* type) {
    if (!context.isEs() || type->kind == ir::TypeKind::AtomicCounter)
        return Precision::High;
    if (type->isScalar()) {
        if (context.stage != Stage::Fragment)
            return Precision::High;
        return type->scalar == ir::ScalarKind::Int ? Precision::Medium : Precision::None;
    }
    const ir::ImageInfo& image = type->image;
    const bool isOriginalSampler = type->isImage() && image.usage == ir::ImageUsage::Combined &&
                                   type->element->scalar == ir::ScalarKind::Float && !image.isArrayed &&
                                   !image.isShadow && !image.isMultisampled &&
                                   (image.dim == ir::ImageDim::Dim2D || image.dim == ir::ImageDim::Cube);
    return isOriginalSampler ? Precision::Low : Precision::None;
}

const DefaultPrecision* defaultsInScope(const Context& context) {
    const Symbol* symbol = context.scopes.find(context.declarations.precisionKey);
    return symbol ? static_cast<const DefaultPrecision*>(symbol->detail) : nullptr;
}

void setDefault(Context& context, const ir::Type* type, Precision precision) {
    context.scopes.declare({.kind = SymbolKind::Other,
                            .name = context.declarations.precisionKey,
                            .detail = context.arena.make<DefaultPrecision>(type, precision, defaultsInScope(context))});
}

} // namespace

Precision defaultPrecision(const Context& context, const ir::Type* type) {
    type = context.obeysPrecision() ? precisionClass(context.types, type) : nullptr;
    if (!type)
        return Precision::None;
    for (const DefaultPrecision* each = defaultsInScope(context); each; each = each->previous)
        if (each->type == type)
            return each->precision;
    return predeclaredPrecision(context, type);
}

void resolvePrecision(Context& context, ir::Qualifiers& qualifiers, const ir::Type* type, ir::SourceLoc loc) {
    const ir::Type* kind = precisionClass(context.types, type);
    const ir::Type* element = type->withoutArrays();
    if (!kind && qualifiers.precision != Precision::None && element->kind != ir::TypeKind::Parameterized) {
        if (context.obeysPrecision())
            context.diagnostics.report(TypeHasNoPrecision, loc, element);
        else if (element->scalar == ir::ScalarKind::Bool || element->isStruct())
            context.reportPedantic(IneffectiveQualifier, loc, "precision", "a boolean or a structure");
    }
    if (!kind || !context.obeysPrecision()) {
        qualifiers.precision = Precision::None;
        return;
    }
    if (qualifiers.precision == Precision::None)
        qualifiers.precision = defaultPrecision(context, kind);
    if (kind->kind == ir::TypeKind::AtomicCounter && qualifiers.precision != Precision::High)
        context.diagnostics.report(AtomicCounterPrecision, loc);
    if (qualifiers.precision == Precision::None) {
        context.diagnostics.reportAs(context.relaxableSeverity(), NoDefaultPrecision, loc, element, kind);
        qualifiers.precision = Precision::Medium;
        if (kind->isScalar())
            setDefault(context, kind, Precision::Medium);
    }
}

void declarePrecision(Context& context, Syntax declaration) {
    const auto [qualifier, typeSyntax] = declaration.parts<2>();
    const ir::Type* type = resolveType(context, typeSyntax);
    const Word* word = context.declarations.words.get(qualifier.name());
    const ir::Type* kind = precisionClass(context.types, type);
    if (!word || word->kind != Word::Kind::Precision)
        context.diagnostics.report(QualifierNeeds, qualifier.loc(), "precision", "'lowp', 'mediump' or 'highp'");
    else if (!kind || (kind != type && !type->isImage()))
        context.diagnostics.report(BadDefaultPrecision, typeSyntax.loc(), type);
    else if (type->kind == ir::TypeKind::AtomicCounter && static_cast<Precision>(word->value) != Precision::High)
        context.diagnostics.report(AtomicCounterPrecision, typeSyntax.loc());
    else
        setDefault(context, kind, static_cast<Precision>(word->value));
}

} // namespace kiln::front::glsl
