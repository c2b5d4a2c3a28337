#include "GLSL/Expressions/Operations.h"
#include "GLSL/Extensions/TypeGates.h"

#include <cmath>

namespace kiln::front::glsl {
namespace {

using ir::ScalarKind;

KILN_ERROR(GlslLiteralTooLarge, "this literal does not fit in {} bits");

struct LiteralForm {
    SyntaxKind syntax;
    LiteralSuffix suffix;
    ScalarKind kind;
    Gate gate;
    const char* feature;
};

constexpr LiteralForm literalForms[] = {
    {SyntaxKind::IntLiteral, LiteralSuffix::None, ScalarKind::Int, always, ""},
    {SyntaxKind::FloatLiteral, LiteralSuffix::None, ScalarKind::Float, always, ""},
    {SyntaxKind::FloatLiteral, LiteralSuffix::Float, ScalarKind::Float, since(120, 300), "the suffix 'f'"},
    {SyntaxKind::IntLiteral, LiteralSuffix::Unsigned, ScalarKind::Uint, gates::unsignedIntegers, "an unsigned literal"},
    {SyntaxKind::IntLiteral, LiteralSuffix::Long, ScalarKind::Int64, gates::int64, "a 64-bit literal"},
    {SyntaxKind::IntLiteral, LiteralSuffix::UnsignedLong, ScalarKind::Uint64, gates::int64, "a 64-bit literal"},
    {SyntaxKind::IntLiteral, LiteralSuffix::Short, ScalarKind::Int16, gates::int16Arithmetic, "a 16-bit literal"},
    {SyntaxKind::IntLiteral, LiteralSuffix::UnsignedShort, ScalarKind::Uint16, gates::int16Arithmetic,
     "a 16-bit literal"},
    {SyntaxKind::FloatLiteral, LiteralSuffix::Half, ScalarKind::Float16, gates::float16Arithmetic, "a 16-bit literal"},
    {SyntaxKind::FloatLiteral, LiteralSuffix::Double, ScalarKind::Double,
     gates::doubles.orWith(
         {Extension::EXT_shader_explicit_arithmetic_types, Extension::EXT_shader_explicit_arithmetic_types_float64}),
     "a double literal"},
};

/// ESSL 3.20 section 4.1.4: what a float can't hold becomes infinity or zero.
double clampToFloatRange(double value) {
    const double narrowed = ir::narrow(ir::Scalar::ofFloat(value), ScalarKind::Float).asFloat();
    if (std::isinf(narrowed))
        return narrowed;
    return value < std::numeric_limits<float>::min() ? 0.0 : value;
}

} // namespace

ir::Expr* checkLiteral(Context& context, Syntax literal) {
    const ir::SourceLoc loc = literal.loc();
    const auto* form =
        std::find_if(std::begin(literalForms), std::end(literalForms), [literal](const LiteralForm& each) {
            return literal.is(each.syntax) && literal.suffix() == each.suffix;
        });
    if (form == std::end(literalForms))
        return context.ast.invalid(loc); // the lexer has reported HLSL's suffixes
    const bool isRelaxed = form->suffix == LiteralSuffix::Float && context.options.glsl.relaxedErrors;
    if (form->suffix != LiteralSuffix::None && !isRelaxed)
        context.require(form->gate, loc, form->feature);

    ir::Scalar value;
    if (literal.is(SyntaxKind::FloatLiteral)) {
        const bool isClamped = context.isEs() && form->kind == ScalarKind::Float;
        value = ir::Scalar::ofFloat(isClamped ? clampToFloatRange(literal.floatValue()) : literal.floatValue());
    } else {
        if (static_cast<unsigned>(std::bit_width(literal.intValue())) > ir::bitsOf(form->kind))
            context.diagnostics.report(GlslLiteralTooLarge, loc, ir::bitsOf(form->kind));
        value = ir::narrow({literal.intValue()}, form->kind);
    }
    ir::Expr* constant = context.ast.constant(form->kind, value, loc);
    constant->flags.add(ir::ExprFlag::Literal);
    return constant;
}

} // namespace kiln::front::glsl
