#pragma once

#include "GLSL/Parse/Parse.h"
#include "Syntax/Parser.h"

namespace kiln::front::glsl {

/// GLSL's token filter, and the helpers of its grammar's actions.
class Parser final : public front::Parser {
public:
    Parser(ir::Compilation& compilation, Preprocessor& preprocessor, SyntaxTree& tree, ParserHost& host)
        : front::Parser(compilation, preprocessor, tree, false), host_(host) {}

    GrammarSymbol declareType(GrammarSymbol node);
    GrammarSymbol beginBlock(GrammarSymbol qualifiers, GrammarSymbol name);
    GrammarSymbol qualifierDeclaration(GrammarSymbol qualifiers, GrammarSymbol identifiers);
    GrammarSymbol beginFunction(GrammarSymbol type, GrammarSymbol name);

    /// Reports `(type)operand`, and goes on as if it were `type(operand)`.
    GrammarSymbol cast(GrammarSymbol type, GrammarSymbol close, GrammarSymbol operand);
    /// Turns `name = value` into a NamedArgument.
    GrammarSymbol namedIfAssignment(GrammarSymbol argument);

private:
    struct KnownWord {
        Terminal terminal = Terminal::End; ///< End if it has not been classified
        unsigned extensionCount = 0;       ///< when it was
    };

    Terminal filter(GrammarSymbol& symbol) override;
    void deliver(GrammarSymbol declaration) override;
    Terminal filterWord(GrammarSymbol& symbol);
    Terminal classify(const Token& word);

    ParserHost& host_;
    ir::NameMap<KnownWord> words_;
};

} // namespace kiln::front::glsl

/// Generated from Grammar.y.
int kiln_glsl_parse(kiln::front::glsl::Parser& p);
