// GLSL's rules for statements; Check/Statements.cpp has what the languages share.
#include "GLSL/Expressions/Operations.h"
#include "GLSL/Expressions/Overloads.h"

namespace kiln::front::glsl {
namespace {

using enum Extension;
using ir::LoopControl;

KILN_ERROR(GlslSwitchNotInteger, "{} must be an 'int' or a 'uint', not '{}'");
KILN_ERROR(GlslReturnInVoid, "'{}' returns 'void', so 'return' takes no value");
KILN_WARNING(GlslAttributeIgnored, "attributes",
             "attribute '{}' is unknown, or does not suit this statement or its arguments");
KILN_ERROR(GlslAttributeArguments, "attribute '{}' takes {}");

constexpr Gate controlAttributes = with({EXT_control_flow_attributes, EXT_control_flow_attributes2});

struct JumpForm {
    std::string_view keyword;
    ir::JumpKind kind;
    Gate gate;
};

constexpr JumpForm jumpForms[] = {
    {"discard", ir::JumpKind::Discard, always.onlyIn(Stage::Fragment)},
    {"demote", ir::JumpKind::Demote, with({EXT_demote_to_helper_invocation}).onlyIn(Stage::Fragment)},
    {"terminateInvocation", ir::JumpKind::TerminateInvocation, always.onlyIn(Stage::Fragment)},
    {"terminateRayEXT", ir::JumpKind::TerminateRay, always.onlyIn(Stage::AnyHit)},
    {"ignoreIntersectionEXT", ir::JumpKind::IgnoreIntersection, always.onlyIn(Stage::AnyHit)},
};

struct LoopAttribute {
    std::string_view name;
    bool LoopControl::* flag;
    uint32_t LoopControl::* number;
    int64_t least;
};

constexpr LoopAttribute loopAttributes[] = {
    {"unroll", &LoopControl::unroll, nullptr, 0},
    {"dont_unroll", &LoopControl::dontUnroll, nullptr, 0},
    {"loop", &LoopControl::dontUnroll, nullptr, 0},
    {"dependency_infinite", &LoopControl::dependencyInfinite, nullptr, 0},
    {"dependency_length", nullptr, &LoopControl::dependencyLength, 1},
    {"min_iterations", nullptr, &LoopControl::minIterations, 0},
    {"max_iterations", nullptr, &LoopControl::maxIterations, 0},
    {"iteration_multiple", nullptr, &LoopControl::iterationMultiple, 1},
    {"peel_count", nullptr, &LoopControl::peelCount, 0},
    {"partial_count", nullptr, &LoopControl::partialCount, 0},
};

Context& contextOf(StatementChecker& checker) { return static_cast<Context&>(checker); }

bool applyToLoop(Context& context, Syntax attribute, LoopControl& control) {
    const auto* row = std::find_if(std::begin(loopAttributes), std::end(loopAttributes),
                                   [attribute](const LoopAttribute& each) { return attribute.name() == each.name; });
    const Syntax arguments = attribute.child(0);
    if (row == std::end(loopAttributes) || arguments.size() != (row->flag ? 0U : 1U))
        return false;
    if (row->flag)
        return control.*row->flag = true;
    const auto number = checkConstantInteger(context, arguments.child(0), "an attribute's argument");
    if (number && *number < row->least)
        context.diagnostics.report(GlslAttributeArguments, attribute.loc(), row->name,
                                   row->least ? "one positive integer" : "one integer that is not negative");
    else if (number)
        control.*row->number = static_cast<uint32_t>(*number);
    return true;
}

bool applyToSelection(Syntax attribute, ir::SelectionControl& control) {
    const ir::Name name = attribute.name();
    if (attribute.child(0) || (name != "flatten" && name != "dont_flatten" && name != "branch"))
        return false;
    control = name == "flatten" ? ir::SelectionControl::Flatten : ir::SelectionControl::DontFlatten;
    return true;
}

bool applyAttribute(Context& context, Syntax attribute, ir::Node& statement) {
    switch (statement.kind) {
    case ir::NodeKind::Loop: return applyToLoop(context, attribute, statement.to<ir::Loop>().control);
    case ir::NodeKind::If: return applyToSelection(attribute, statement.to<ir::If>().control);
    case ir::NodeKind::Switch: return applyToSelection(attribute, statement.to<ir::Switch>().control);
    default: return false;
    }
}

ir::Expr* requireSwitchInteger(Context& context, Syntax syntax, std::string_view what) {
    ir::Expr* value = checkValue(context, syntax);
    const ir::Type* type = value->type;
    if (!type->isScalar() || !ir::isInteger(type->scalar) || ir::bitsOf(type->scalar) > 32 ||
        !hasArithmetic(context, type->scalar))
        return context.fail(GlslSwitchNotInteger, syntax.loc(), what, type);
    return value;
}

} // namespace

void StatementChecker::chooseStatementRules() {
    const Context& context = contextOf(*this);
    // The specifications of ESSL 3.10, GLSL 4.40 and GLSL 4.50 dropped the rule, and later ones brought it back.
    const int version = context.version();
    const bool isLenient =
        context.isEs() ? version == 310 || options.glsl.relaxedErrors : version == 440 || version == 450;
    statementRules = {.loopBodySharesScope = true,
                      .warnsOfMissingReturn = true,
                      .emptyLastCase = isLenient ? ir::Severity::Warning : ir::Severity::Error};
}

ir::Expr* StatementChecker::discardedExpression(Syntax expression) {
    return checkExpression(contextOf(*this), expression);
}

ir::Expr* StatementChecker::condition(Syntax condition) {
    Context& context = contextOf(*this);
    if (!condition.is(SyntaxKind::Variables))
        return requireBool(context, checkValue(context, condition), condition.beginLoc());
    ir::Node* initialization = localDeclaration(condition);
    if (const auto* sequence = initialization ? initialization->as<ir::Sequence>() : nullptr)
        initialization = sequence->statements.empty() ? nullptr : sequence->statements.front();
    if (initialization && initialization->isExpression())
        return requireBool(context, static_cast<ir::Expr*>(initialization), condition.loc());
    const Symbol* constant = scopes.find(condition.child(2).child(0).name());
    return constant && constant->variable
               ? requireBool(context, ast.use(constant->variable, condition.loc()), condition.loc())
               : ast.invalid(condition.loc());
}

ir::Expr* StatementChecker::switchSelector(Syntax selector) {
    Context& context = contextOf(*this);
    context.require(since(130, 300), selector.loc(), "'switch'");
    return requireSwitchInteger(context, selector, "the selector of a 'switch'");
}

ir::Expr* StatementChecker::caseValue(Syntax value, const ir::Type* selectorType) {
    Context& context = contextOf(*this);
    ir::Expr* label = requireSwitchInteger(context, value, "a case label");
    const bool isComparable = convertsImplicitly(context, label->type, selectorType) ||
                              convertsImplicitly(context, selectorType, label->type);
    return isComparable ? label
                        : convertOrFail(context, label, selectorType, value.loc(), "compare a selector of type");
}

ir::Expr* StatementChecker::returnValue(Syntax value, ir::SourceLoc returnLoc) {
    Context& context = contextOf(*this);
    const ir::Function& function = *current.function;
    ir::Expr* result = checkValue(context, value);
    if (function.returnType->isVoid())
        return fail(GlslReturnInVoid, returnLoc, function.name);
    if (result->type->containsOpaque() && context.features.isSpirv())
        context.require(with({ARB_bindless_texture}), returnLoc, "returning an opaque value");
    result = convertOrFail(context, result, function.returnType, returnLoc, "return");
    propagatePrecision(result, function.returnQualifiers.precision);
    return result;
}

ir::Node* StatementChecker::jump(Syntax statement) {
    const auto* form = std::find_if(std::begin(jumpForms), std::end(jumpForms),
                                    [statement](const JumpForm& each) { return statement.name() == each.keyword; });
    assert(form != std::end(jumpForms));
    contextOf(*this).moveTo(statement.loc());
    contextOf(*this).require(form->gate, statement.loc(), "statement", form->keyword);
    return ast.jump(form->kind, statement.loc());
}

void StatementChecker::applyAttributes(Syntax attributes, ir::Node* statement) {
    Context& context = contextOf(*this);
    context.moveTo(attributes.child(0).loc());
    context.require(controlAttributes, attributes.child(0).loc(), "an attribute");
    for (const Syntax attribute : attributes)
        if (!statement || !applyAttribute(context, attribute, *statement))
            diagnostics.report(GlslAttributeIgnored, attribute.loc(), attribute.name());
}

void StatementChecker::finishStatement(Syntax syntax, ir::Node& statement, ir::Node* initializer) {
    if (syntax.is(SyntaxKind::DoWhile))
        statement.loc = syntax.child(1).beginLoc();
    if (auto* loop = statement.as<ir::Loop>())
        checkLoopLimits(contextOf(*this), syntax, *loop, initializer);
}

} // namespace kiln::front::glsl
