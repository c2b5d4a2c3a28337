#include "Check/Statements.h"

#include "Ast/Walk.h"
#include "Check/Analyses.h"

namespace kiln::front {
namespace {

using ir::Node;

KILN_ERROR(MisplacedJump, "'{}' must be within a {}");
KILN_ERROR(MisplacedCase, "a case label must stand directly in a 'switch'");
KILN_ERROR(CaseNotConstant, "a case label must be a constant");
KILN_ERROR(DuplicateCase, "this 'switch' already has a label for {}");
KILN_ERROR(StatementBeforeCase, "a 'switch' must begin with a case label");
KILN_WARNING(EmptyLastCase, "empty-case", "the last label of a 'switch' must be followed by a statement");
KILN_ERROR(ReturnWithoutValue, "'{}' must return a value of type '{}'");
KILN_ADVICE(MissingReturn, "return-type", "'{}' can reach its end without returning a value");
KILN_ADVICE(UnusedValue, "unused-value", "this expression has no effect");

KILN_ERROR(TooManyCases, "SPIR-V allows a 'switch' at most {} case labels");
KILN_ERROR(TooManyFunctionParameters, "SPIR-V allows a function at most {} parameters");

constexpr size_t mostParameters = 255;
constexpr size_t mostCases = 16383;

Node* checkStatement(Checker& checker, Syntax statement);

/// Counts a level of control flow for its lifetime.
class Nested {
public:
    Nested(Checker& checker, unsigned FunctionState::* depth) : state_(checker.current), depth_(depth) { change(1); }
    ~Nested() { change(~0U); }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

private:
    void change(unsigned step) {
        state_.controlDepth += step;
        if (depth_)
            state_.*depth_ += step;
    }

    FunctionState& state_;
    unsigned FunctionState::* depth_;
};

/// The variables that the current scope has gained since `before`. Null unless a debugger will be told of them.
const ir::LexicalScope* describeScope(Checker& checker, ir::SourceLoc loc, const Symbol* before) {
    if (!checker.options.debug.nonSemantic)
        return nullptr;
    auto* scope = checker.arena.make<ir::LexicalScope>();
    scope->loc = loc;
    for (const Symbol* symbol = checker.scopes.current()->newest; symbol != before; symbol = symbol->previousInScope)
        if (symbol->kind == SymbolKind::Variable && symbol->variable)
            scope->locals.push(checker.arena, symbol->variable);
    return scope;
}

/// A constant has no code, so a statement that names it tells a debugger where it is declared.
void nameConstants(Checker& checker, ScratchList<Node*>& statements, const Symbol* before) {
    for (const Symbol* symbol = checker.scopes.current()->newest; symbol != before; symbol = symbol->previousInScope)
        if (symbol->kind == SymbolKind::Variable && symbol->variable && symbol->variable->isShownConstant())
            statements.push(checker.ast.reference(symbol->variable, symbol->variable->loc));
}

/// A Compound's statements, in the current scope. Null if none of them does anything.
ir::Sequence* checkStatements(Checker& checker, Syntax compound) {
    const Symbol* before = checker.scopes.current()->newest;
    ScratchList<Node*> statements(checker.statementStack);
    for (const Syntax statement : compound) {
        const Symbol* previous = checker.scopes.current()->newest;
        statements.push(checkStatement(checker, statement));
        if (checker.options.debug.nonSemantic)
            nameConstants(checker, statements, previous);
    }
    // The tree dump gives a block the line of its first statement.
    const Node* first =
        statements.empty() || checker.statementRules.blocksHaveNoLine ? nullptr : statements.span().front();
    ir::Sequence* sequence = checker.ast.sequence(statements.span(), first ? first->loc : ir::SourceLoc());
    sequence->scope = describeScope(checker, compound.loc(), before);
    return sequence->statements.empty() ? nullptr : sequence;
}

Node* checkScoped(Checker& checker, Syntax statement) {
    const BlockScope scope(checker.scopes);
    return statement.is(SyntaxKind::Compound) ? checkStatements(checker, statement)
                                              : checkStatement(checker, statement);
}

Node* checkDeclaration(Checker& checker, Syntax declaration) {
    if (declaration.is(SyntaxKind::Variables))
        for (const Syntax declarator : declaration.child(2))
            checker.current.hasUninitializedLocals |= !declarator.child(1);
    return checker.localDeclaration(declaration);
}

Node* checkExpressionStatement(Checker& checker, Syntax expression) {
    ir::Expr* checked = checker.discardedExpression(expression);
    if (!checked->type->isVoid() && !expression.is(SyntaxKind::Cast) && !ir::hasSideEffects(checked))
        checker.diagnostics.report(UnusedValue, expression.loc())
            .underline({expression.beginLoc(), expression.endLoc()});
    return checked;
}

Node* checkIf(Checker& checker, Syntax statement) {
    const BlockScope scope(checker.scopes);
    const Nested nested(checker, nullptr);
    Node* first = nullptr;
    Node** next = &first;
    for (; statement.is(SyntaxKind::If); statement = statement.child(2)) {
        ir::Expr* condition = checker.condition(statement.child(0));
        ir::If* made =
            checker.ast.ifStatement(condition, checkScoped(checker, statement.child(1)), nullptr, statement.loc());
        *std::exchange(next, &made->whenFalse) = made;
    }
    if (statement)
        *next = checkScoped(checker, statement);
    return first;
}

Node* checkLoopBody(Checker& checker, Syntax body) {
    const Nested nested(checker, &FunctionState::loopDepth);
    if (!checker.statementRules.loopBodySharesScope)
        return checkScoped(checker, body);
    return body.is(SyntaxKind::Compound) ? checkStatements(checker, body) : checkStatement(checker, body);
}

Node* checkWhile(Checker& checker, Syntax statement) {
    auto* loop = checker.ast.node<ir::Loop>(statement.loc());
    loop->testsFirst = statement.is(SyntaxKind::While);
    if (loop->testsFirst) {
        const BlockScope scope(checker.scopes);
        loop->condition = checker.condition(statement.child(0));
        loop->body = checkLoopBody(checker, statement.child(1));
    } else {
        const Nested nested(checker, &FunctionState::loopDepth);
        loop->body = checkScoped(checker, statement.child(0));
        loop->condition = checker.condition(statement.child(1));
    }
    checker.finishStatement(statement, *loop, nullptr);
    return loop;
}

ir::Sequence* joinFor(Checker& checker, Node* initializer, ir::Loop* loop) {
    if (!checker.statementRules.blocksHaveNoLine)
        return checker.ast.sequence(std::array<Node*, 2>{initializer, loop}, loop->loc);
    // HLSL's tree has the loop at the end of the initializer's own sequence.
    ScratchList<Node*> statements(checker.statementStack);
    const auto* declarations = initializer ? initializer->as<ir::Sequence>() : nullptr;
    for (Node* each : declarations ? declarations->statements : std::span(&initializer, 1))
        statements.push(each);
    statements.push(loop);
    const bool hasLine = initializer && !initializer->is<ir::Comma>();
    return checker.ast.sequence(statements.span(), hasLine ? loop->loc : ir::SourceLoc());
}

Node* checkFor(Checker& checker, Syntax statement) {
    const auto [initializerSyntax, condition, step, body] = statement.parts<4>();
    std::optional<BlockScope> scope;
    if (!checker.statementRules.forVariableOutlivesLoop)
        scope.emplace(checker.scopes);
    const Symbol* before = checker.scopes.current()->newest;
    checker.current.inForInitializer = true;
    Node* initializer = checkStatement(checker, initializerSyntax);
    checker.current.inForInitializer = false;
    if (const Symbol* declared = checker.scopes.current()->newest; declared != before && declared->variable)
        declared->variable->flags.add(ir::VariableFlag::LoopIndex);
    const ir::LexicalScope* described = describeScope(checker, statement.loc(), before);

    auto* loop = checker.ast.node<ir::Loop>(statement.loc());
    loop->condition = condition ? checker.condition(condition) : nullptr;
    loop->step = step ? checker.discardedExpression(step) : nullptr;
    loop->body = checkLoopBody(checker, body);
    checker.finishStatement(statement, *loop, initializer);
    ir::Sequence* whole = joinFor(checker, initializer, loop);
    whole->scope = described;
    return whole;
}

/// Gathers the labels of one `switch`, and the statements between them.
class SwitchBody {
public:
    SwitchBody(Checker& checker, const ir::Type* selectorType) : checker_(checker), selectorType_(selectorType) {}

    /// Null if there is no label.
    ir::Sequence* check(Syntax compound, ir::SourceLoc loc) {
        ScratchList<Node*> run(checker_.statementStack);
        gather(compound, run);
        const bool endsWithLabel = isLabel(compound.child(compound.size() - 1));
        endRun(run);
        if (parts_.empty())
            return nullptr;
        if (endsWithLabel && checker_.statementRules.emptyLastCase != ir::Severity::Note)
            checker_.diagnostics.reportAs(checker_.statementRules.emptyLastCase, EmptyLastCase, loc);
        if (parts_.back()->is<ir::CaseLabel>())
            parts_.push(checker_.arena,
                        checker_.ast.sequence(std::array<Node*, 1>{checker_.ast.jump(ir::JumpKind::Break, loc)}, loc));
        return checker_.ast.sequence(parts_.span(), loc);
    }

private:
    static bool isLabel(Syntax statement) {
        return statement.is(SyntaxKind::Case) || statement.is(SyntaxKind::Default);
    }

    static bool holdsLabel(Syntax statement) {
        return statement.is(SyntaxKind::Compound) && std::any_of(statement.begin(), statement.end(), isLabel);
    }

    void gather(Syntax compound, ScratchList<Node*>& run) {
        for (const Syntax statement : compound) {
            if (isLabel(statement)) {
                endRun(run);
                parts_.push(checker_.arena, checkLabel(statement));
            } else if (checker_.statementRules.allowsStatementBeforeCase && holdsLabel(statement)) {
                const ir::NestingGuard guard(checker_.compilation, statement.loc());
                const BlockScope scope(checker_.scopes);
                gather(statement, run);
            } else if (Node* checked = checkStatement(checker_, statement)) {
                run.push(checked);
            }
        }
    }

    void endRun(ScratchList<Node*>& run) {
        if (!run.empty() && !parts_.empty())
            parts_.push(checker_.arena, checker_.ast.sequence(run.span(), {}));
        else if (!run.empty() && !checker_.statementRules.allowsStatementBeforeCase)
            checker_.diagnostics.report(StatementBeforeCase, run.span().front()->loc);
        run.clear();
    }

    Node* checkLabel(Syntax syntax) {
        auto* label = checker_.ast.node<ir::CaseLabel>(syntax.loc());
        if (syntax.is(SyntaxKind::Default)) {
            if (std::exchange(hasDefault_, true))
                checker_.diagnostics.report(DuplicateCase, syntax.loc(), "'default'");
            return label;
        }
        ir::Expr* value = checker_.caseValue(syntax.child(0), selectorType_);
        label->value = value->as<ir::Constant>();
        if (!label->value) {
            if (!value->isError())
                checker_.diagnostics.report(CaseNotConstant, syntax.child(0).beginLoc());
        } else if (const ir::Scalar number = label->value->values[0];
                   !selectorType_->isError() && !seen_.insert(ir::narrow(number, selectorType_->scalar).bits).second) {
            checker_.diagnostics.report(DuplicateCase, syntax.loc(), number.asInt());
        } else if (seen_.size() == mostCases + 1) {
            checker_.diagnostics.report(TooManyCases, syntax.loc(), mostCases);
        }
        return label;
    }

    Checker& checker_;
    const ir::Type* selectorType_;
    ir::ArenaList<Node*> parts_;
    ir::HashSet<uint64_t> seen_;
    bool hasDefault_ = false;
};

Node* checkSwitch(Checker& checker, Syntax statement) {
    auto* made = checker.ast.node<ir::Switch>(statement.loc());
    const BlockScope scope(checker.scopes);
    made->selector = checker.switchSelector(statement.child(0));
    const Nested nested(checker, &FunctionState::switchDepth);
    made->body = SwitchBody(checker, made->selector->type).check(statement.child(1), statement.loc());
    if (!made->body)
        return made->selector;
    checker.finishStatement(statement, *made, nullptr);
    return made;
}

Node* checkReturn(Checker& checker, Syntax statement) {
    const ir::Function& function = *checker.current.function;
    const Syntax value = statement.child(0);
    checker.current.hasReturned = true;
    if (!value && !function.returnType->isVoid())
        checker.diagnostics.report(ReturnWithoutValue, statement.loc(), function.name, function.returnType);
    ir::Expr* result = value ? checker.returnValue(value, statement.loc()) : nullptr;
    if (!result || !function.returnType->isVoid())
        return checker.ast.jump(ir::JumpKind::Return, statement.loc(), result);
    // HLSL may return the call of a void function.
    return checker.ast.sequence(std::array<Node*, 2>{result, checker.ast.jump(ir::JumpKind::Return, statement.loc())},
                                statement.loc());
}

Node* checkBreakOrContinue(Checker& checker, Syntax statement) {
    const bool isBreak = statement.is(SyntaxKind::Break);
    if (checker.current.loopDepth + (isBreak ? checker.current.switchDepth : 0) == 0)
        checker.diagnostics.report(MisplacedJump, statement.loc(), isBreak ? "break" : "continue",
                                   isBreak ? "loop or a 'switch'" : "loop");
    return checker.ast.jump(isBreak ? ir::JumpKind::Break : ir::JumpKind::Continue, statement.loc());
}

Node* checkAttributed(Checker& checker, Syntax attributed) {
    const auto [attributes, statement] = attributed.parts<2>();
    Node* checked = checkStatement(checker, statement);
    checker.applyAttributes(attributes,
                            statement.is(SyntaxKind::For) ? checked->to<ir::Sequence>().statements.back() : checked);
    return checked;
}

Node* checkStatement(Checker& checker, Syntax statement) {
    const ir::NestingGuard guard(checker.compilation, statement.loc());
    switch (statement.kind()) {
    case SyntaxKind::None:
    case SyntaxKind::Empty: return nullptr;
    case SyntaxKind::Error:
        checker.current.hasReturned = true; // it may have been a return
        return checker.ast.invalid(statement.loc());
    case SyntaxKind::Compound: return checkScoped(checker, statement);
    case SyntaxKind::ExpressionStatement: return checkExpressionStatement(checker, statement.child(0));
    case SyntaxKind::If: return checkIf(checker, statement);
    case SyntaxKind::Switch: return checkSwitch(checker, statement);
    case SyntaxKind::Case:
    case SyntaxKind::Default: return checker.fail(MisplacedCase, statement.loc());
    case SyntaxKind::While:
    case SyntaxKind::DoWhile: return checkWhile(checker, statement);
    case SyntaxKind::For: return checkFor(checker, statement);
    case SyntaxKind::Break:
    case SyntaxKind::Continue: return checkBreakOrContinue(checker, statement);
    case SyntaxKind::Return: return checkReturn(checker, statement);
    case SyntaxKind::Jump: return checker.jump(statement);
    case SyntaxKind::Attributed: return checkAttributed(checker, statement);
    default: return checkDeclaration(checker, statement);
    }
}

} // namespace

bool checkFunctionBody(Checker& checker, ir::Function& function, Syntax body) {
    const FunctionState outer = std::exchange(checker.current, {&function});
    const unsigned errorsBefore = checker.diagnostics.errorCount();
    if (function.parameters.size() > mostParameters)
        checker.diagnostics.report(TooManyFunctionParameters, function.loc, mostParameters);
    function.isDefined = true;
    function.endLoc = body.closingLoc();
    function.body = checkStatements(checker, body);
    const FunctionState state = std::exchange(checker.current, outer);
    if (checker.diagnostics.errorCount() == errorsBefore) {
        if (checker.statementRules.warnsOfMissingReturn && state.hasReturned && !function.returnType->isVoid() &&
            canComplete(function.body))
            checker.diagnostics.report(MissingReturn, function.endLoc, function.name);
        if (state.hasUninitializedLocals)
            checkUninitializedReads(checker.diagnostics, function);
    }
    return state.hasReturned;
}

} // namespace kiln::front
