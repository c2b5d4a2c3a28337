// HLSL's answers to what the shared statement checker asks.

#include "HLSL/Context.h"

#include "HLSL/Declarations/Declarations.h"
#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Expressions/Flatten.h"
#include "HLSL/Interface/Api.h"
#include "HLSL/Names.h"

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(VoidFunctionReturnsValue, "'{}' returns void, so it cannot return a value of type '{}'");
KILN_WARNING(IgnoredStatementAttribute, "ignored-attributes", "attribute '{}' is ignored, as {}");
KILN_ERROR(ConflictingStatementAttributes, "attribute '{}' contradicts an earlier one");

enum class Hint : uint8_t { Unroll, DontUnroll, Flatten, DontFlatten, None };

struct StatementAttribute {
    std::string_view name;
    bool isForLoops;
    Hint hint;
};

/// SPIR-V has no way to state those without a hint.
constexpr auto statementAttributes = std::to_array<StatementAttribute>({
    {"unroll", true, Hint::Unroll},
    {"loop", true, Hint::DontUnroll},
    {"fastopt", true, Hint::DontUnroll},
    {"allow_uav_condition", true, Hint::None},
    {"flatten", false, Hint::Flatten},
    {"branch", false, Hint::DontFlatten},
    {"forcecase", false, Hint::None},
    {"call", false, Hint::None},
});

SelectionControl* selectionControlOf(Node* statement) {
    if (auto* selection = statement ? statement->as<If>() : nullptr)
        return &selection->control;
    auto* selection = statement ? statement->as<Switch>() : nullptr;
    return selection ? &selection->control : nullptr;
}

void applyStatementAttribute(Context& context, const Attribute& attribute, Node* statement) {
    const auto known = std::ranges::find(statementAttributes, attribute.name.text(), &StatementAttribute::name);
    Loop* loop = statement ? statement->as<Loop>() : nullptr;
    SelectionControl* selection = selectionControlOf(statement);
    bool conflicts = false;
    if (known == statementAttributes.end()) {
        context.diagnostics.report(IgnoredStatementAttribute, attribute.loc, attribute.name, "it is unknown");
    } else if (known->isForLoops ? !loop : !selection) {
        context.diagnostics.report(IgnoredStatementAttribute, attribute.loc, attribute.name,
                                   known->isForLoops ? "it applies only to loops"
                                                     : "it applies only to 'if' and 'switch'");
    } else if (loop) {
        loop->control.unroll |= known->hint == Hint::Unroll;
        loop->control.dontUnroll |= known->hint == Hint::DontUnroll;
        conflicts = loop->control.unroll && loop->control.dontUnroll;
    } else if (known->hint != Hint::None) {
        const SelectionControl control =
            known->hint == Hint::Flatten ? SelectionControl::Flatten : SelectionControl::DontFlatten;
        conflicts = *selection != SelectionControl::None && *selection != control;
        *selection = control;
    }
    if (conflicts)
        context.diagnostics.report(ConflictingStatementAttributes, attribute.loc, attribute.name);
}

/// `if (float x = f())`: the initialization, whose value is the variable's.
Expr* declareInCondition(Context& context, Syntax declaration) {
    const Node* initialization = declare(context, declaration);
    if (initialization && initialization->to<Sequence>().statements[0]->isExpression())
        return static_cast<Expr*>(initialization->to<Sequence>().statements[0]);
    const Syntax declarator = declaration.child(2).child(0);
    const Symbol* symbol = context.scopes.findIn(context.scopes.current(), declarator.name());
    return symbol && symbol->variable ? context.ast.use(symbol->variable, declarator.loc())
                                      : context.ast.invalid(declarator.loc());
}

Expr* checkCondition(Context& context, Syntax condition) {
    return condition.is(SyntaxKind::Variables) ? declareInCondition(context, condition)
                                               : checkExpression(context, condition);
}

} // namespace

Context::Context(Compilation& owner, Stage stage) : Checker(owner, Language::Hlsl, stage), hlsl(owner.options.hlsl) {
    unit.version = 500;
    ast.narrowsFloats = true;
    statementRules.forVariableOutlivesLoop = !isAtLeast(2021) && !hlsl.lenient;
    statementRules.allowsStatementBeforeCase = true;
    statementRules.blocksHaveNoLine = true;
}

Expr* Context::discardedExpression(Syntax expression) {
    return resolveLiteral(*this, checkExpression(*this, expression));
}

Expr* Context::condition(Syntax condition) { return convertToCondition(*this, checkCondition(*this, condition)); }

Expr* Context::switchSelector(Syntax selector) { return convertToIndex(*this, checkCondition(*this, selector)); }

Expr* Context::caseValue(Syntax value, const Type* selectorType) {
    return convertImplicitly(*this, decay(*this, checkExpression(*this, value)), selectorType);
}

Expr* Context::returnValue(Syntax value, SourceLoc returnLoc) {
    const Function& function = *current.function;
    if (!function.returnType->isVoid())
        return checkInitializer(*this, value, function.returnType);
    Expr* result = checkExpression(*this, value);
    return result->type->isVoid() ? result : fail(VoidFunctionReturnsValue, returnLoc, function.name, result->type);
}

Node* Context::localDeclaration(Syntax declaration) { return declare(*this, declaration); }

Node* Context::jump(Syntax statement) {
    api->stageUses.push_back({current.function, "discard", statement.loc(), Stage::Fragment});
    return ast.jump(discardKind(*this), statement.loc());
}

void Context::applyAttributes(Syntax attributes, Node* statement) {
    for (const Attribute& attribute : readAttributes(*this, attributes))
        applyStatementAttribute(*this, attribute, statement);
}

JumpKind discardKind(const Context& context) {
    const CodeOptions& code = context.options.code;
    const bool canDemote = context.options.target.spirv >= SpirvVersion::V1_6 ||
                           std::ranges::count(code.allowedExtensions, "SPV_EXT_demote_to_helper_invocation") != 0;
    return canDemote && !code.discardIsTerminate ? JumpKind::Demote : JumpKind::Discard;
}

} // namespace kiln::front::hlsl
