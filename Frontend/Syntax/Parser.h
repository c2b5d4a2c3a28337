#pragma once

#include "Preprocessor/Preprocessor.h"
#include "Syntax/NameScopes.h"
#include "Syntax/Terminal.h"
#include "Syntax/TreeBuilder.h"

#include <bitset>
#include <optional>
#include <vector>

namespace kiln::front {

/// What a generated parser runs on, as far as both languages share it: the token filter that turns the preprocessor's
/// tokens into terminals, error recovery, and the helpers of the grammar's actions.
class Parser : public TreeBuilder {
public:
    using TerminalSet = std::bitset<128>;

    Parser(ir::Compilation& compilation, Preprocessor& preprocessor, SyntaxTree& tree, bool isHlsl);
    virtual ~Parser() = default;

    Terminal nextTerminal(GrammarSymbol& symbol);
    /// Reports that the last terminal doesn't fit, and makes the next two Resync and a semicolon.
    void syntaxError(const TerminalSet& expected);
    /// The parser's stack is full.
    [[noreturn]] void stackOverflow();
    void* allocateStack(size_t bytes);

    /// Hands a top-level declaration to the checker.
    void finish(GrammarSymbol declaration);

    GrammarSymbol openScope(GrammarSymbol at) { return {at.loc, names_.open(), at.name}; }
    /// Closes what openScope() opened, and returns `result`.
    GrammarSymbol closeScope(GrammarSymbol opened, GrammarSymbol result);
    /// Declares the node's name as a variable or function, and returns the node.
    GrammarSymbol declareValue(GrammarSymbol node);

    GrammarSymbol type(GrammarSymbol specifier, GrammarSymbol sizes = {});
    GrammarSymbol prefixOperation(GrammarSymbol op, GrammarSymbol operand);
    GrammarSymbol postfixOperation(GrammarSymbol op, GrammarSymbol operand);
    GrammarSymbol expressionStatement(GrammarSymbol expression, GrammarSymbol semicolon);
    GrammarSymbol variables(GrammarSymbol type, GrammarSymbol declarators);
    GrammarSymbol parameterList(GrammarSymbol chain);
    /// Closes the scope of the parameters.
    GrammarSymbol endFunction(GrammarSymbol function, GrammarSymbol body);
    GrammarSymbol nestedFunction(GrammarSymbol function);
    GrammarSymbol withAttributes(GrammarSymbol attributes, GrammarSymbol statementOrDeclaration);

protected:
    enum class BracketKind : uint8_t { Block, Initializer, Paren, Square, Angle };
    struct Bracket {
        BracketKind kind = BracketKind::Block;
        Terminal after = Terminal::End; ///< what came before it
        ir::SourceLoc loc;
        ir::Name owner;      ///< the word before it
        NameMeaning meaning; ///< of that word
    };
    /// A terminal that the grammar has been given.
    struct Given {
        Terminal terminal = Terminal::Semicolon;
        Token token;
        NameMeaning meaning; ///< of a name, or of the template that a RightAngle closes
    };

    /// The terminal for `current_.token`, which it may replace by a later token. `symbol` is filled in for that token.
    virtual Terminal filter(GrammarSymbol& symbol) = 0;
    /// Gives the declaration to the host, and then keeps or drops its nodes.
    virtual void deliver(GrammarSymbol declaration) = 0;
    /// Whether the language predeclares the name as a type that a variable may hide.
    virtual bool isHidableBuiltin(ir::Name) { return false; }

    /// The terminal of anything but a word.
    Terminal filterNonWord(GrammarSymbol& symbol);
    /// The terminal of the words that both languages always reserve.
    static std::optional<Terminal> sharedKeyword(std::string_view word);
    /// Whether the current word must be a type, known or not: it starts a declaration, and a name follows it.
    bool looksLikeType();

    const Token& peek(size_t distance = 0) { return distance < ahead_.size() ? ahead_[distance] : readAhead(distance); }
    Token take();
    /// Drops the current token.
    void advance(GrammarSymbol& symbol);
    /// Drops tokens up to the `}` that matches a `{` already taken.
    void skipToClosingBrace();

    ir::Compilation& compilation_;
    Preprocessor& preprocessor_;
    NameScopes names_;
    Given previous_;
    Given current_;
    std::vector<Bracket> brackets_{1}; ///< open before current_; the first stands for the file

private:
    void fetch(Token& token);
    const Token& readAhead(size_t distance);
    void takeInto(Token& token);
    void commit();
    void putBack(const Token& token) { ahead_.insert(ahead_.begin(), token); }
    Terminal closeAngle();
    GrammarSymbol stringLiteral();

    // SyntaxErrors.cpp
    void reportExpected(const TerminalSet& expected);
    void skipStatement();

    bool isHlsl_;
    std::vector<Token> ahead_;
    enum class Recovery : uint8_t { None, Insert, Skip } recovery_ = Recovery::None;
    ir::SourceLoc lastErrorLoc_;
    ir::SourceLoc lastReportLoc_;
    unsigned errorsAtSameLoc_ = 0;
};

} // namespace kiln::front
