#include "GLSL/Expressions/Expressions.h"

#include "Check/Lookup.h"
#include "Fold/Defaults.h"
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Variables/Uses.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(GlslNotAValue, "'{}' is a {}, not a value");
KILN_ERROR(GlslNotConstantInteger, "{} must be a constant integer");

constexpr Gate strings = with({Extension::EXT_debug_printf, Extension::EXT_spirv_intrinsics, Extension::EXT_abort});

ir::Expr* checkIdentifier(Context& context, Syntax identifier) {
    const ir::Name name = identifier.name();
    const Symbol* symbol = findSymbol(context, name);
    if (!symbol) {
        SpellingGuess guess(name.text());
        considerBuiltinVariables(context, guess);
        return reportUnknownName(context, name, identifier.loc(), guess);
    }
    if (!symbol->variable)
        return context.fail(GlslNotAValue, identifier.loc(), name,
                            symbol->kind == SymbolKind::Function ? "function" : "type or block name");
    return useSymbol(context, *symbol, identifier.loc());
}

} // namespace

ir::Expr* checkExpression(Context& context, Syntax expression) {
    const ir::SourceLoc loc = expression.loc();
    const ir::NestingGuard guard(context.compilation, loc);
    context.moveTo(loc);
    switch (expression.kind()) {
    case SyntaxKind::Identifier: return checkIdentifier(context, expression);
    case SyntaxKind::IntLiteral:
    case SyntaxKind::FloatLiteral: return checkLiteral(context, expression);
    case SyntaxKind::BoolLiteral: return context.ast.boolConstant(expression.intValue() != 0, loc);
    case SyntaxKind::StringLiteral:
        context.require(strings, loc, "a string");
        return context.ast.string(expression.name().text(), loc);
    case SyntaxKind::Unary: return checkUnary(context, expression);
    case SyntaxKind::Binary: return checkBinary(context, expression);
    case SyntaxKind::Assign: return checkAssign(context, expression);
    case SyntaxKind::Conditional: return checkConditional(context, expression);
    case SyntaxKind::Comma: return checkComma(context, expression);
    case SyntaxKind::Index: return checkIndex(context, expression);
    case SyntaxKind::Member: return checkMember(context, expression);
    case SyntaxKind::Call: return checkCall(context, expression);
    case SyntaxKind::Construct: return checkConstruct(context, expression);
    case SyntaxKind::InitList: return context.fail(GlslNotAValue, loc, "{...}", "list");
    case SyntaxKind::Type: return context.fail(GlslNotAValue, loc, expression.child(1).name(), "type");
    default: return context.ast.invalid(loc); // a syntax error, which has been reported
    }
}

ir::Expr* checkValue(Context& context, Syntax expression) {
    ir::Expr* value = checkExpression(context, expression);
    requireReadable(context, value, expression.loc());
    return value;
}

std::optional<int64_t> checkConstantInteger(Context& context, Syntax expression, std::string_view what) {
    const ir::Expr* value = checkValue(context, expression);
    const auto number =
        value->type->isScalar() && ir::isInteger(value->type->scalar) ? ir::constantInteger(value) : std::nullopt;
    if (!number && !value->isError())
        context.diagnostics.report(GlslNotConstantInteger, expression.beginLoc(), what);
    return number;
}

const ir::Constant* defaultValue(Context& context, ir::Expr* expr) {
    return ir::foldWithDefaults(context.compilation, expr);
}

} // namespace kiln::front::glsl
