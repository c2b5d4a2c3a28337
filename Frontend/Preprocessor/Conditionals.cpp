// #if and its relatives.
#include "Preprocessor/Preprocessor.h"

namespace kiln::front {
namespace {

KILN_ERROR(MisplacedConditional, "#{} {}");

} // namespace

bool Preprocessor::testCondition(Directive directive) {
    Token token;
    if (directive == Directive::Ifdef || directive == Directive::Ifndef) {
        const std::string_view name = directive == Directive::Ifdef ? "ifdef" : "ifndef";
        if (!readMacroName(token, name))
            return false;
        finishLine(name);
        if (directive == Directive::Ifndef && conditionals_.back().loc == files_.back().firstToken)
            conditionals_.back().guard = token.name;
        return (findMacro(token.name) != nullptr) == (directive == Directive::Ifdef);
    }

    beginSequence(readLine());
    next(token);
    const std::optional<int64_t> value = evaluate(token);
    if (value)
        expectLineEnd(token, directive == Directive::If ? "if" : "elif");
    endSequence();
    return value.value_or(0) != 0;
}

// Says whether the text after the directive is active.
bool Preprocessor::enterBranch(Directive directive, ir::SourceLoc hash, bool isActive) {
    if (directive <= Directive::Ifndef) {
        conditionals_.push_back({.loc = hash, .isInActiveText = isActive});
        return conditionals_.back().wasTaken = isActive && testCondition(directive);
    }

    const std::string_view name = directive == Directive::Elif   ? "elif"
                                  : directive == Directive::Else ? "else"
                                                                 : "endif";
    if (conditionals_.size() == files_.back().outerConditionals) {
        diagnostics_.report(MisplacedConditional, hash, name, "has no #if");
        readLine();
        return true;
    }
    Conditional& conditional = conditionals_.back();
    if (directive != Directive::Elif && conditional.isInActiveText)
        finishLine(name);

    if (directive == Directive::Endif) {
        if (conditional.guard && lexer().peek().is(TokenKind::End))
            files_.back().header->guard = conditional.guard;
        isActive = conditional.isInActiveText;
        conditionals_.pop_back();
        return isActive;
    }

    if (conditional.sawElse)
        diagnostics_.report(MisplacedConditional, hash, name, "follows the #else");
    conditional.sawElse = conditional.sawElse || directive == Directive::Else;
    conditional.guard = {};
    if (!conditional.isInActiveText || conditional.wasTaken)
        return false;
    return conditional.wasTaken = directive == Directive::Else || testCondition(directive);
}

void Preprocessor::handleConditional(Directive directive, ir::SourceLoc hash) {
    bool isActive = enterBranch(directive, hash, true);
    while (!isActive && lexer().skipToDirective()) {
        Token token;
        lexer().next(token);
        readingLoc_ = token.loc;
        if (!token.is(TokenKind::Hash))
            continue;
        lexer().nextInLine(token);
        directive = directiveNamed(token);
        if (directive <= Directive::Endif)
            isActive = enterBranch(directive, readingLoc_, false);
    }
}

} // namespace kiln::front
