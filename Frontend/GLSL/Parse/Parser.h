#pragma once

#include "GLSL/Parse/Parse.h"
#include "Syntax/Parser.h"

namespace kiln::front::glsl {

/// GLSL's token filter, and the helpers of its grammar's actions.
class Parser final : public front::Parser {
public:
    Parser(ir::Compilation& compilation, Preprocessor& preprocessor, SyntaxTree& tree, ParserHost& host)
        : front::Parser(compilation, preprocessor, tree, false), host_(host) {}

    Symbol declareType(Symbol node);
    Symbol beginBlock(Symbol qualifiers, Symbol name);
    Symbol qualifierDeclaration(Symbol qualifiers, Symbol identifiers);
    Symbol beginFunction(Symbol type, Symbol name);

    /// Reports `(type)operand`, and goes on as if it were `type(operand)`.
    Symbol cast(Symbol type, Symbol close, Symbol operand);
    /// Turns `name = value` into a NamedArgument.
    Symbol namedIfAssignment(Symbol argument);

private:
    struct KnownWord {
        Terminal terminal = Terminal::End; ///< End if it has not been classified
        unsigned extensionCount = 0;       ///< when it was
    };

    Terminal filter(Symbol& symbol) override;
    void deliver(Symbol declaration) override;
    Terminal filterWord(Symbol& symbol);
    Terminal classify(const Token& word);

    ParserHost& host_;
    ir::NameMap<KnownWord> words_;
};

} // namespace kiln::front::glsl

/// Generated from Grammar.y.
int kiln_glsl_parse(kiln::front::glsl::Parser& p);
