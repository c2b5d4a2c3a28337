// The shared part of the token filter, and of the grammars' actions.
#include "Syntax/Parser.h"

#include <array>

namespace kiln::front {
namespace {

KILN_ERROR(NestedFunction, "'{}' can't be defined inside another function; is a '}' missing before it?");

struct Punctuator {
    Terminal terminal = Terminal::Stray;
    ir::Op op = ir::Op::Assign;
};

constexpr auto punctuators = [] {
    using enum TokenKind;
    using T = Terminal;
    using Op = ir::Op;
    constexpr std::pair<TokenKind, Punctuator> rows[] = {
        {End, {T::End}},
        {LeftParen, {T::LeftParen}},
        {RightParen, {T::RightParen}},
        {LeftBracket, {T::LeftBracket}},
        {RightBracket, {T::RightBracket}},
        {LeftBrace, {T::LeftBrace}},
        {RightBrace, {T::RightBrace}},
        {Dot, {T::Dot}},
        {Comma, {T::Comma}},
        {Colon, {T::Colon}},
        {Semicolon, {T::Semicolon}},
        {Question, {T::Question}},
        {Plus, {T::AddOp, Op::Add}},
        {Minus, {T::AddOp, Op::Subtract}},
        {Star, {T::MultiplyOp, Op::Multiply}},
        {Slash, {T::MultiplyOp, Op::Divide}},
        {Percent, {T::MultiplyOp, Op::Modulo}},
        {Tilde, {T::UnaryOp, Op::BitNot}},
        {Bang, {T::UnaryOp, Op::LogicalNot}},
        {Amp, {T::BitAndOp, Op::BitAnd}},
        {Pipe, {T::BitOrOp, Op::BitOr}},
        {Caret, {T::BitXorOp, Op::BitXor}},
        {PlusPlus, {T::IncrementOp, Op::PreIncrement}},
        {MinusMinus, {T::IncrementOp, Op::PreDecrement}},
        {LessLess, {T::ShiftOp, Op::ShiftLeft}},
        {GreaterGreater, {T::ShiftOp, Op::ShiftRight}},
        {AmpAmp, {T::AndOp, Op::LogicalAnd}},
        {PipePipe, {T::OrOp, Op::LogicalOr}},
        {CaretCaret, {T::XorOp, Op::LogicalXor}},
        {Less, {T::RelationOp, Op::Less}},
        {Greater, {T::RelationOp, Op::Greater}},
        {LessEqual, {T::RelationOp, Op::LessEqual}},
        {GreaterEqual, {T::RelationOp, Op::GreaterEqual}},
        {EqualEqual, {T::EqualityOp, Op::Equal}},
        {BangEqual, {T::EqualityOp, Op::NotEqual}},
        {Equal, {T::Equal, Op::Assign}},
        {PlusEqual, {T::AssignOp, Op::Add}},
        {MinusEqual, {T::AssignOp, Op::Subtract}},
        {StarEqual, {T::AssignOp, Op::Multiply}},
        {SlashEqual, {T::AssignOp, Op::Divide}},
        {PercentEqual, {T::AssignOp, Op::Modulo}},
        {LessLessEqual, {T::AssignOp, Op::ShiftLeft}},
        {GreaterGreaterEqual, {T::AssignOp, Op::ShiftRight}},
        {AmpEqual, {T::AssignOp, Op::BitAnd}},
        {PipeEqual, {T::AssignOp, Op::BitOr}},
        {CaretEqual, {T::AssignOp, Op::BitXor}},
    };
    std::array<Punctuator, static_cast<size_t>(LineComment)> table;
    for (const auto& [kind, punctuator] : rows)
        table[static_cast<size_t>(kind)] = punctuator;
    return table;
}();

} // namespace

Parser::Parser(ir::Compilation& compilation, Preprocessor& preprocessor, SyntaxTree& tree, bool isHlsl)
    : TreeBuilder(tree),
      compilation_(compilation),
      preprocessor_(preprocessor),
      names_(compilation.arena),
      isHlsl_(isHlsl) {}

void Parser::fetch(Token& token) {
    for (preprocessor_.next(token); token.is(TokenKind::Invalid) || token.is(TokenKind::Hash);
         preprocessor_.next(token)) {
        reportStrayToken(token, compilation_.diagnostics);
        lastReportLoc_ = token.loc;
    }
}

const Token& Parser::readAhead(size_t distance) {
    while (ahead_.size() <= distance)
        fetch(ahead_.emplace_back());
    return ahead_[distance];
}

inline void Parser::takeInto(Token& token) {
    if (ahead_.empty())
        return fetch(token);
    token = ahead_.front();
    ahead_.erase(ahead_.begin());
}

Token Parser::take() {
    Token token;
    takeInto(token);
    return token;
}

void Parser::advance(GrammarSymbol& symbol) {
    takeInto(current_.token);
    symbol = {current_.token.loc, 0, current_.token.name};
}

void Parser::skipToClosingBrace() {
    for (int depth = 0; !peek().is(TokenKind::End); take()) {
        if (peek().is(TokenKind::LeftBrace))
            ++depth;
        else if (peek().is(TokenKind::RightBrace) && depth-- == 0)
            return;
    }
}

// The grammar has accepted the current terminal, since it asks for another.
inline void Parser::commit() {
    const auto open = [&](BracketKind kind) {
        brackets_.push_back({kind, previous_.terminal, current_.token.loc, previous_.token.name, previous_.meaning});
    };
    switch (current_.terminal) {
    case Terminal::LeftParen: open(BracketKind::Paren); break;
    case Terminal::LeftBracket: open(BracketKind::Square); break;
    case Terminal::LeftAngle: open(BracketKind::Angle); break;
    case Terminal::LeftBrace:
        open(previous_.terminal == Terminal::Equal || brackets_.back().kind != BracketKind::Block
                 ? BracketKind::Initializer
                 : BracketKind::Block);
        break;
    case Terminal::RightParen:
    case Terminal::RightBracket:
    case Terminal::RightAngle:
    case Terminal::RightBrace:
        if (brackets_.size() > 1)
            brackets_.pop_back();
        break;
    default: break;
    }
    previous_ = current_;
}

Terminal Parser::nextTerminal(GrammarSymbol& symbol) {
    if (recovery_ != Recovery::None) {
        symbol = {lastErrorLoc_, recovery_ == Recovery::Skip};
        recovery_ = Recovery::None;
        return current_.terminal = Terminal::Resync;
    }
    commit();
    current_.meaning = {};
    advance(symbol);
    return current_.terminal = filter(symbol);
}

// Takes the first `>` off a token such as `>>`.
Terminal Parser::closeAngle() {
    using enum TokenKind;
    Token& token = current_.token;
    if (!token.is(Greater)) {
        const TokenKind rest = token.is(GreaterGreater) ? Greater : token.is(GreaterEqual) ? Equal : GreaterEqual;
        putBack({.kind = rest, .loc = token.loc});
        token.kind = Greater;
    }
    current_.meaning = brackets_.back().meaning;
    return Terminal::RightAngle;
}

GrammarSymbol Parser::stringLiteral() {
    std::string text = readString(current_.token, compilation_.diagnostics);
    while (peek().is(TokenKind::String))
        text += readString(take(), compilation_.diagnostics);
    return node(SyntaxKind::StringLiteral, {current_.token.loc, 0, compilation_.names.intern(text)});
}

Terminal Parser::filterNonWord(GrammarSymbol& symbol) {
    using enum TokenKind;
    const Token& token = current_.token;
    switch (token.kind) {
    case Number:
    case Character:
        symbol = literal(readNumber(token, isHlsl_, compilation_.diagnostics), token.loc);
        return Terminal::Literal;
    case String: symbol = stringLiteral(); return Terminal::Literal;
    case Less:
        if (previous_.meaning.isTemplate() && previous_.terminal != Terminal::RightAngle)
            return Terminal::LeftAngle;
        break;
    case Greater:
    case GreaterGreater:
    case GreaterEqual:
    case GreaterGreaterEqual:
        if (brackets_.back().kind == BracketKind::Angle)
            return closeAngle();
        break;
    default: break;
    }
    const Punctuator punctuator = punctuators[static_cast<size_t>(token.kind)];
    symbol.id = static_cast<uint32_t>(punctuator.op);
    return punctuator.terminal;
}

std::optional<Terminal> Parser::sharedKeyword(std::string_view word) {
    using enum Terminal;
    static constexpr std::pair<std::string_view, Terminal> keywords[] = {{"if", IfKeyword},
                                                                         {"else", ElseKeyword},
                                                                         {"for", ForKeyword},
                                                                         {"while", WhileKeyword},
                                                                         {"do", DoKeyword},
                                                                         {"break", BreakKeyword},
                                                                         {"continue", ContinueKeyword},
                                                                         {"return", ReturnKeyword},
                                                                         {"discard", JumpKeyword},
                                                                         {"struct", StructKeyword},
                                                                         {"true", Literal},
                                                                         {"false", Literal}};
    for (const auto& [spelling, terminal] : keywords) {
        if (spelling == word)
            return terminal;
    }
    return std::nullopt;
}

bool Parser::looksLikeType() {
    switch (previous_.terminal) {
    case Terminal::Semicolon:
    case Terminal::Comma:
    case Terminal::LeftBrace:
    case Terminal::RightBrace:
    case Terminal::LeftParen:
    case Terminal::RightBracket:
    case Terminal::RightAngle:
    case Terminal::QualifierWord:
    case Terminal::TypedefKeyword:
    case Terminal::Scope: break;
    default: return false;
    }
    // Within an expression, two words in a row are more likely to lack an operator or a comma.
    const Bracket& bracket = brackets_.back();
    if (bracket.kind != BracketKind::Block && brackets_.size() > 2 && bracket.after != Terminal::ForKeyword &&
        previous_.terminal != Terminal::QualifierWord && previous_.terminal != Terminal::Scope)
        return false;
    return peek().is(TokenKind::Word) && !peek().startsLine;
}

void* Parser::allocateStack(size_t bytes) { return compilation_.arena.allocate(bytes, alignof(GrammarSymbol)); }

void Parser::finish(GrammarSymbol declaration) {
    forgetChains();
    names_.closeAll();
    if (!view(declaration).is(SyntaxKind::Error))
        deliver(declaration);
}

GrammarSymbol Parser::closeScope(GrammarSymbol opened, GrammarSymbol result) {
    names_.close(opened.id);
    return result;
}

GrammarSymbol Parser::declareValue(GrammarSymbol node) {
    if (node.name && (names_.inTemplateHead() || names_.find(node.name) || isHidableBuiltin(node.name)))
        names_.declare(node.name, {NameKind::Value});
    return node;
}

GrammarSymbol Parser::type(GrammarSymbol specifier, GrammarSymbol sizes) {
    return withDetail(node(SyntaxKind::Type, unnamed(specifier), {{}, specifier, list(sizes)}),
                      preprocessor_.matrixPacking());
}

GrammarSymbol Parser::prefixOperation(GrammarSymbol op, GrammarSymbol operand) {
    op.id = static_cast<uint32_t>(op.id == static_cast<uint32_t>(ir::Op::Add) ? ir::Op::Plus : ir::Op::Negate);
    return operation(SyntaxKind::Unary, op, {operand});
}

GrammarSymbol Parser::postfixOperation(GrammarSymbol op, GrammarSymbol operand) {
    const bool isIncrement = op.id == static_cast<uint32_t>(ir::Op::PreIncrement);
    op.id = static_cast<uint32_t>(isIncrement ? ir::Op::PostIncrement : ir::Op::PostDecrement);
    return operation(SyntaxKind::Unary, op, {operand});
}

// After skipped text, the expression is only the start of what was meant.
GrammarSymbol Parser::expressionStatement(GrammarSymbol expression, GrammarSymbol semicolon) {
    return semicolon.id != 0 ? node(SyntaxKind::Error, unnamed(expression))
                             : node(SyntaxKind::ExpressionStatement, unnamed(expression), {expression});
}

GrammarSymbol Parser::variables(GrammarSymbol type, GrammarSymbol declarators) {
    return node(SyntaxKind::Variables, type, {{}, type, list(declarators)});
}

GrammarSymbol Parser::parameterList(GrammarSymbol chain) {
    const GrammarSymbol parameters = list(chain);
    const auto [attributes, type, declarator] = view(parameters).child(0).parts<3>();
    const auto [qualifiers, specifier, sizes] = type.parts<3>();
    const bool isVoid = specifier.name() == "void" && !qualifiers && !sizes && !declarator.name();
    return isVoid && view(parameters).size() == 1 ? GrammarSymbol() : parameters;
}

GrammarSymbol Parser::endFunction(GrammarSymbol function, GrammarSymbol body) {
    names_.closeInnermost();
    return withChild(function, 3, body);
}

GrammarSymbol Parser::nestedFunction(GrammarSymbol function) {
    compilation_.diagnostics.report(NestedFunction, function.loc, function.name);
    names_.closeInnermost();
    return node(SyntaxKind::Error, unnamed(function));
}

GrammarSymbol Parser::withAttributes(GrammarSymbol attributes, GrammarSymbol statementOrDeclaration) {
    GrammarSymbol target = statementOrDeclaration;
    while (view(target).is(SyntaxKind::Template))
        target = child(target, 1);
    switch (view(target).kind()) {
    case SyntaxKind::Variables:
    case SyntaxKind::Function:
    case SyntaxKind::Parameter:
    case SyntaxKind::Block:
    case SyntaxKind::Typedef: withPrefix(target, attributes); return statementOrDeclaration;
    case SyntaxKind::Error: return statementOrDeclaration;
    default: return node(SyntaxKind::Attributed, attributes, {list(attributes), statementOrDeclaration});
    }
}

} // namespace kiln::front
