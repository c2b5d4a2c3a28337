#include "HLSL/Expressions/Expressions.h"

#include "HLSL/Declarations/Types.h"
#include "HLSL/Expressions/Calls.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Expressions/Literals.h"
#include "HLSL/Expressions/Places.h"
#include "HLSL/Intrinsics/Intrinsics.h"
#include "HLSL/Names.h"
#include "HLSL/Templates/Templates.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(NotAValue, "'{}' names {}, not a value");
KILN_ERROR(NoThisHere, "'{}' can be used only in a non-static method of its struct");
KILN_ERROR(LocalOfEnclosingFunction, "a method cannot use '{}', a variable of the function around its struct");
KILN_ERROR(NeedsConstantInteger, "{} must be a constant integer");
KILN_ERROR(HasNoSize, "'sizeof' cannot be applied to '{}', which has no size");

/// A copy of the top node of what a resource or uniform stands for, at the place of one use.
Expr* useExternal(Context& context, Expr* external, SourceLoc loc) {
    if (auto* reference = external->as<VariableRef>())
        return context.ast.use(reference->variable, loc);
    if (auto* access = external->as<MemberAccess>()) {
        auto* copy = context.arena.make<MemberAccess>(*access);
        copy->base = useExternal(context, access->base, loc);
        copy->loc = loc;
        return copy;
    }
    if (const auto* constant = external->as<Constant>())
        return context.ast.constant(constant->type, constant->values, loc);
    return external;
}

bool belongsToEnclosingFunction(const Context& context, const Symbol& symbol) {
    const Function* function = context.current.function;
    if (!function || symbol.scope->depth == 0 || symbol.scope->isLasting ||
        symbol.scope->depth > infoOf(*function).scope->depth)
        return false;
    return symbol.variable->qualifiers.storage != Storage::Const &&
           !symbol.variable->has(VariableFlag::AtGlobalScope) && !symbol.variable->type->isError();
}

Expr* checkIdentifier(Context& context, Syntax name) {
    const FoundName found = findName(context, name);
    if (found.symbol)
        return useSymbol(context, *found.symbol, name);
    const FoundApiName api = findApiName(context, name, found);
    if (api.kind == ApiNameKind::Value)
        return apiValue(context, api.name);
    if (api.kind >= ApiNameKind::Function || (found.mayBeGlobalBuiltin && isIntrinsicFunction(context, name.name())))
        return context.fail(NotAValue, name.loc(), name.name(), "a function");
    return reportUnknownName(context, name, found);
}

Expr* checkBinaryOperator(Context& context, Syntax operation, Expr* left) {
    Expr* right = checkExpression(context, operation.child(1));
    if (Expr* call = callOperator(context, spelling(operation.op()), left, {&right, 1}, operation.loc()))
        return call;
    return applyBinary(context, operation.op(), left, right, operation.loc());
}

/// `a + b + c + ...` nests on the left without limit, so that side is a loop.
Expr* checkBinaryChain(Context& context, Syntax operation) {
    ScratchList chain(context.syntaxStack);
    for (; operation.is(SyntaxKind::Binary); operation = operation.child(0))
        chain.push(operation);
    Expr* value = checkExpression(context, operation);
    for (size_t index = chain.span().size(); index-- > 0;)
        value = checkBinaryOperator(context, chain.span()[index], value);
    return value;
}

Expr* checkUnary(Context& context, Syntax operation) {
    Expr* operand = checkExpression(context, operation.child(0));
    if (Expr* call = callOperator(context, spelling(operation.op()), operand, {}, operation.loc()))
        return call;
    return applyUnary(context, operation.op(), operand, operation.loc());
}

Expr* checkAssignment(Context& context, Syntax assignment) {
    Expr* target = checkExpression(context, assignment.child(0));
    Expr* value = checkExpression(context, assignment.child(1));
    if (target->is<Constant>() && assignment.child(0).is(SyntaxKind::Identifier))
        return reportWriteToConstant(context, assignment.child(0).name(), target->loc);
    return applyAssignment(context, assignment.op(), placeOfCast(context, target), value, assignment.loc());
}

Expr* checkConditional(Context& context, Syntax conditional) {
    Expr* condition = checkExpression(context, conditional.child(0));
    Expr* whenTrue = checkExpression(context, conditional.child(1));
    Expr* whenFalse = checkExpression(context, conditional.child(2));
    return applyConditional(context, condition, whenTrue, whenFalse, conditional.loc());
}

Expr* checkComma(Context& context, Syntax comma) {
    ScratchList operands(context.expressionStack);
    for (const Syntax operand : comma)
        operands.push(resolveLiteral(context, checkExpression(context, operand)));
    return context.ast.comma(operands.span(), comma.loc());
}

Expr* checkIndex(Context& context, Syntax subscript) {
    Expr* base = checkExpression(context, subscript.child(0));
    Expr* index = checkExpression(context, subscript.child(1));
    if (Expr* call = callOperator(context, "[]", base, {&index, 1}, subscript.loc()))
        return call;
    return applyIndex(context, base, index, subscript.loc());
}

Expr* checkMember(Context& context, Syntax access) {
    return applyMember(context, checkMemberObject(context, access), access.name(), access.loc());
}

Expr* checkConstruct(Context& context, Syntax construction) {
    const Type* type = resolveCompleteType(context, construction.child(0));
    return construct(context, type, checkArguments(context, construction.child(1)), construction.loc());
}

Expr* checkCast(Context& context, Syntax cast) {
    const Type* type = resolveCompleteType(context, cast.child(0));
    return convertExplicitly(context, checkExpression(context, cast.child(1)), type, cast.loc());
}

Expr* checkSizeOf(Context& context, Syntax size) {
    const Syntax operand = size.child(0);
    const Type* type =
        operand.is(SyntaxKind::Type) ? resolveCompleteType(context, operand) : typeOfUnevaluated(context, operand);
    if (type->isError() || type->isVoid() || type->isUnsizedArray() || type->containsOpaque() ||
        type->kind == TypeKind::String)
        return context.fail(HasNoSize, size.loc(), type);
    return context.ast.uintConstant(sizeOf(type), size.loc());
}

Expr* checkThis(Context& context, Syntax syntax) {
    Expr* self = useThis(context, syntax.loc());
    return self ? self : context.fail(NoThisHere, syntax.loc(), "this");
}

} // namespace

Expr* useThis(Context& context, SourceLoc loc) {
    const Function* function = context.current.function;
    return function && infoOf(*function).hasThis ? context.ast.reference(function->parameters[0], loc) : nullptr;
}

Expr* useSymbol(Context& context, const Symbol& symbol, Syntax name) {
    if (symbol.kind == SymbolKind::Variable)
        return belongsToEnclosingFunction(context, symbol)
                   ? context.fail(LocalOfEnclosingFunction, name.loc(), name.name())
                   : context.ast.use(symbol.variable, name.loc());
    if (const Entity* entity = entityOf(&symbol, Entity::Kind::External))
        return useExternal(context, entity->external, name.loc());
    if (entityOf(&symbol, Entity::Kind::Field)) {
        Expr* self = useThis(context, name.loc());
        Expr* holder = self ? selectBase(context, self, symbol.type) : nullptr;
        return holder ? context.ast.member(holder, symbol.memberIndex, name.loc())
                      : context.fail(NoThisHere, name.loc(), name.name());
    }
    if (const Entity* entity = entityOf(&symbol, Entity::Kind::Template); entity && !namesType(symbol)) {
        const TemplateInstance* instance =
            instantiate(context, *entity->pattern, checkTemplateArguments(context, name.child(1)), name.loc());
        return instance && instance->symbol ? useSymbol(context, *instance->symbol, name)
                                            : context.ast.invalid(name.loc());
    }
    const char* what =
        symbol.kind == SymbolKind::Function ? "a function" : (namesType(symbol) ? "a type" : "a namespace");
    return context.fail(NotAValue, name.loc(), name.name(), what);
}

Expr* checkExpression(Context& context, Syntax expression) {
    const NestingGuard guard(context.compilation, expression.loc());
    switch (expression.kind()) {
    case SyntaxKind::Identifier:
    case SyntaxKind::TypeName: return checkIdentifier(context, expression);
    case SyntaxKind::IntLiteral:
    case SyntaxKind::FloatLiteral: return checkNumber(context, expression);
    case SyntaxKind::BoolLiteral: return context.ast.boolConstant(expression.intValue() != 0, expression.loc());
    case SyntaxKind::StringLiteral: return context.ast.string(expression.name().text(), expression.loc());
    case SyntaxKind::This: return checkThis(context, expression);
    case SyntaxKind::Unary: return checkUnary(context, expression);
    case SyntaxKind::Binary: return checkBinaryChain(context, expression);
    case SyntaxKind::Assign: return checkAssignment(context, expression);
    case SyntaxKind::Conditional: return checkConditional(context, expression);
    case SyntaxKind::Comma: return checkComma(context, expression);
    case SyntaxKind::Index: return checkIndex(context, expression);
    case SyntaxKind::Member: return checkMember(context, expression);
    case SyntaxKind::Call: return checkCall(context, expression);
    case SyntaxKind::Construct: return checkConstruct(context, expression);
    case SyntaxKind::Cast: return checkCast(context, expression);
    case SyntaxKind::SizeOf: return checkSizeOf(context, expression);

    default: return context.ast.invalid(expression.loc());
    }
}

std::optional<int64_t> requireConstantInteger(Context& context, Expr* value, std::string_view what) {
    const std::optional<int64_t> integer = constantInteger(decay(context, value));
    if (!integer && !value->isError())
        context.diagnostics.report(NeedsConstantInteger, value->loc, what);
    return integer;
}

} // namespace kiln::front::hlsl
