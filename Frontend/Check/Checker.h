#pragma once

#include "Ast/AstBuilder.h"
#include "Ast/Unit.h"
#include "Check/Scopes.h"
#include "Syntax/SyntaxTree.h"

#include <vector>

namespace kiln::front {

/// Where in a function the checker is. Swap it out to check another function meanwhile.
struct FunctionState {
    ir::Function* function = nullptr; ///< null outside functions
    unsigned loopDepth = 0;
    unsigned switchDepth = 0;
    unsigned controlDepth = 0; ///< enclosing loops and selections of any kind
    bool hasReturned = false;  ///< a `return` has been seen
    bool inForInitializer = false;
    bool hasUninitializedLocals = false;
};

/// Where the languages, or their versions, disagree about statements.
struct StatementRules {
    bool loopBodySharesScope = false; ///< a loop body's braces open no scope beside the loop's own
    bool forVariableOutlivesLoop = false;
    bool allowsStatementBeforeCase = false;          ///< and labels within plain braces, as C does
    bool blocksHaveNoLine = false;                   ///< as in the tree dump of HLSL
    bool warnsOfMissingReturn = false;               ///< where a function returns a value on some paths only
    ir::Severity emptyLastCase = ir::Severity::Note; ///< Note: allowed
};

/// What checking one source shares between the languages. Each language derives its context from this, and does its
/// work in free functions over that context.
class Checker {
public:
    Checker(ir::Compilation& owner, Language language, Stage stage);
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;
    virtual ~Checker() = default;

    ir::Compilation& compilation;
    const Options& options;
    ir::Arena& arena;
    ir::NameTable& names;
    ir::TypeTable& types;
    ir::Diagnostics& diagnostics;
    ir::AstBuilder ast;
    Scopes scopes;
    ir::Unit& unit;
    FunctionState current;
    StatementRules statementRules;

    /// Reports, and gives an expression of the error type.
    template <class... Arguments>
    ir::Expr* fail(const ir::DiagnosticKind& kind, ir::SourceLoc loc, const Arguments&... arguments) {
        diagnostics.report(kind, loc, arguments...);
        return ast.invalid(loc);
    }

    // What Check/Statements.h asks of a language. No expression that they return is null.

    /// An expression statement, or a loop's step.
    virtual ir::Expr* discardedExpression(Syntax expression) = 0;
    /// A bool scalar, from an expression or from Variables with one declarator.
    virtual ir::Expr* condition(Syntax condition) = 0;
    /// An integer scalar.
    virtual ir::Expr* switchSelector(Syntax selector) = 0;
    /// An integer scalar; the caller checks that it is a Constant.
    virtual ir::Expr* caseValue(Syntax value, const ir::Type* selectorType) = 0;
    /// Converted to the current function's return type, which may be void.
    virtual ir::Expr* returnValue(Syntax value, ir::SourceLoc returnLoc) = 0;
    /// A declaration among statements; gives what initializes its variables, or null.
    virtual ir::Node* localDeclaration(Syntax declaration) = 0;
    /// `discard` and its kin.
    virtual ir::Node* jump(Syntax statement) = 0;
    /// `statement` is the Loop, If or Switch that the attributes precede, or else any node or null.
    virtual void applyAttributes(Syntax attributes, ir::Node* statement) = 0;
    /// Called for each Loop and Switch, once checked, for rules of one language. `initializer` is a `for`'s.
    virtual void finishStatement(Syntax /*syntax*/, ir::Node& /*statement*/, ir::Node* /*initializer*/) {}

    /// Backs ScratchList.
    std::vector<ir::Expr*> expressionStack;
    std::vector<ir::Node*> statementStack;
    std::vector<Syntax> syntaxStack;
};

/// A temporary list on top of a reused stack, so that gathering arguments or statements allocates nothing.
/// Lists nest: one that was made later must end before this one grows, and growth invalidates span().
template <class T>
class ScratchList {
public:
    explicit ScratchList(std::vector<T>& stack) : stack_(stack), start_(stack.size()) {}
    ~ScratchList() { clear(); }
    ScratchList(const ScratchList&) = delete;
    ScratchList& operator=(const ScratchList&) = delete;

    void push(T element) { stack_.push_back(element); }
    void clear() { stack_.resize(start_); }
    bool empty() const { return stack_.size() == start_; }
    std::span<T> span() const { return std::span<T>(stack_).subspan(start_); }

private:
    std::vector<T>& stack_;
    size_t start_;
};

} // namespace kiln::front
