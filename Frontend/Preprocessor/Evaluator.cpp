// The integer expressions of #if, #elif and #line: 32 bits wide in GLSL, and C++'s 64 in HLSL.
#include "Preprocessor/Literals.h"
#include "Preprocessor/Preprocessor.h"

namespace kiln::front {
namespace {

KILN_ERROR(InvalidDirectiveExpression, "invalid preprocessor expression: {}");
KILN_ERROR(UndefinedMacroInCondition, "'{}' is not defined, and ESSL doesn't take that as 0");

struct Value {
    uint64_t bits = 0;
    bool isUnsigned = false;

    int64_t asSigned() const { return static_cast<int64_t>(bits); }
};

/// Zero for a token that is no binary operator.
int precedenceOf(TokenKind kind) {
    using enum TokenKind;
    switch (kind) {
    case Star:
    case Slash:
    case Percent: return 10;
    case Plus:
    case Minus: return 9;
    case LessLess:
    case GreaterGreater: return 8;
    case Less:
    case Greater:
    case LessEqual:
    case GreaterEqual: return 7;
    case EqualEqual:
    case BangEqual: return 6;
    case Amp: return 5;
    case Caret: return 4;
    case Pipe: return 3;
    case AmpAmp: return 2;
    case PipePipe: return 1;
    default: return 0;
    }
}

/// `right` is not zero for a division.
Value apply(TokenKind op, Value left, Value right) {
    using enum TokenKind;
    const bool isUnsigned = left.isUnsigned || right.isUnsigned;
    const uint64_t a = left.bits;
    const uint64_t b = right.bits;
    const bool isLess = isUnsigned ? a < b : left.asSigned() < right.asSigned();
    switch (op) {
    case Star: return {a * b, isUnsigned};
    case Slash:
    case Percent:
        if (isUnsigned)
            return {op == Slash ? a / b : a % b, true};
        if (right.asSigned() == -1)
            return {op == Slash ? 0 - a : 0};
        return {static_cast<uint64_t>(op == Slash ? left.asSigned() / right.asSigned()
                                                  : left.asSigned() % right.asSigned())};
    case Plus: return {a + b, isUnsigned};
    case Minus: return {a - b, isUnsigned};
    case LessLess: return {a << (b & 63), left.isUnsigned};
    case GreaterGreater:
        return {left.isUnsigned ? a >> (b & 63) : static_cast<uint64_t>(left.asSigned() >> (b & 63)), left.isUnsigned};
    case Less: return {isLess};
    case Greater: return {!isLess && a != b};
    case LessEqual: return {isLess || a == b};
    case GreaterEqual: return {!isLess};
    case EqualEqual: return {a == b};
    case BangEqual: return {a != b};
    case Amp: return {a & b, isUnsigned};
    case Caret: return {a ^ b, isUnsigned};
    case Pipe: return {a | b, isUnsigned};
    case AmpAmp: return {a != 0 && b != 0};
    default: return {a != 0 || b != 0};
    }
}

} // namespace

/// `isLive` is false in an operand that a short circuit leaves unevaluated.
class Preprocessor::Evaluator {
public:
    Evaluator(Preprocessor& preprocessor, Token& token) : preprocessor_(preprocessor), token_(token) {}

    std::optional<int64_t> run() {
        const Value value = conditional(true);
        return hasFailed_ ? std::nullopt : std::optional(value.asSigned());
    }

private:
    void advance() { preprocessor_.next(token_); }

    Value fail(ir::SourceLoc loc, std::string_view problem) {
        if (!hasFailed_)
            preprocessor_.diagnostics_.report(InvalidDirectiveExpression, loc, problem);
        hasFailed_ = true;
        return {};
    }

    void expect(TokenKind kind, std::string_view problem) {
        if (!token_.is(kind))
            fail(token_.loc, problem);
        advance();
    }

    Value divisionByZero(ir::SourceLoc loc, bool isLive) {
        if (isLive && !hasFailed_)
            preprocessor_.diagnostics_.report(InvalidDirectiveExpression, loc, "division by zero");
        return {};
    }

    Value narrowed(Value value) const {
        return preprocessor_.isHlsl() ? value : Value{static_cast<uint64_t>(static_cast<int32_t>(value.bits))};
    }

    Value conditional(bool isLive) {
        const Value condition = binary(1, isLive);
        if (!token_.is(TokenKind::Question) || !preprocessor_.isHlsl())
            return condition;
        const ir::NestingGuard guard(preprocessor_.compilation_, token_.loc);
        advance();
        const Value whenTrue = conditional(isLive && condition.bits != 0);
        expect(TokenKind::Colon, "expected ':'");
        const Value whenFalse = conditional(isLive && condition.bits == 0);
        return {condition.bits != 0 ? whenTrue.bits : whenFalse.bits, whenTrue.isUnsigned || whenFalse.isUnsigned};
    }

    Value binary(int lowest, bool isLive) {
        const ir::NestingGuard guard(preprocessor_.compilation_, token_.loc);
        Value left = unary(isLive);
        while (!hasFailed_ && precedenceOf(token_.kind) >= lowest) {
            const Token op = token_;
            advance();
            const bool isDecided = op.is(left.bits != 0 ? TokenKind::PipePipe : TokenKind::AmpAmp);
            const Value right = binary(precedenceOf(op.kind) + 1, isLive && !isDecided);
            if (right.bits == 0 && (op.is(TokenKind::Slash) || op.is(TokenKind::Percent)))
                left = divisionByZero(op.loc, isLive);
            else
                left = narrowed(apply(op.kind, left, right));
        }
        return left;
    }

    Value unary(bool isLive) {
        using enum TokenKind;
        const TokenKind kind = token_.kind;
        if (kind == Word)
            return word(isLive);
        if (kind == Number || kind == Character)
            return number();
        if (kind == LeftParen) {
            advance();
            const Value value = conditional(isLive);
            expect(RightParen, "expected ')'");
            return value;
        }
        if (kind != Plus && kind != Minus && kind != Tilde && kind != Bang)
            return fail(token_.loc, "expected a value");

        const ir::NestingGuard guard(preprocessor_.compilation_, token_.loc);
        advance();
        const Value value = unary(isLive);
        if (kind == Bang)
            return {value.bits == 0};
        return narrowed({kind == Minus ? 0 - value.bits : kind == Tilde ? ~value.bits : value.bits, value.isUnsigned});
    }

    Value number() {
        using enum LiteralSuffix;
        const Number number = readNumber(token_, preprocessor_.isHlsl(), preprocessor_.diagnostics_);
        if (number.isFloat)
            return fail(token_.loc, "only integers can be used");
        advance();
        const bool isUnsigned = number.suffix == Unsigned || number.suffix == UnsignedLong ||
                                number.suffix == UnsignedLongLong || static_cast<int64_t>(number.intValue) < 0;
        return narrowed({number.intValue, isUnsigned});
    }

    Value word(bool isLive) {
        const Token word = token_;
        if (word.name == "defined")
            return defined();
        if (const Macro* macro = preprocessor_.findMacro(word.name); macro && macro->kind == MacroKind::HasInclude)
            return hasInclude();
        if (isLive && preprocessor_.version_.isEs)
            preprocessor_.diagnostics_.reportAs(preprocessor_.strictInGlsl(), UndefinedMacroInCondition, word.loc,
                                                word.name);
        advance();
        return {preprocessor_.isHlsl() && word.name == "true"};
    }

    Value defined() {
        if (preprocessor_.version_.isEs && preprocessor_.strictInGlsl() == ir::Severity::Error &&
            preprocessor_.compilation_.sources.expansionOf(token_.loc))
            return fail(token_.loc, "in ESSL, 'defined' can't come from a macro");
        preprocessor_.nextUnexpanded(token_);
        const bool hasParentheses = token_.is(TokenKind::LeftParen);
        if (hasParentheses)
            preprocessor_.nextUnexpanded(token_);
        if (!token_.is(TokenKind::Word))
            return fail(token_.loc, "expected a macro's name after 'defined'");
        const bool isDefined = preprocessor_.findMacro(token_.name) != nullptr;
        advance();
        if (hasParentheses)
            expect(TokenKind::RightParen, "expected ')'");
        return {isDefined};
    }

    Value hasInclude() {
        advance();
        expect(TokenKind::LeftParen, "expected '('");
        const std::string name = preprocessor_.readHeaderName(token_);
        if (name.empty())
            return fail(token_.loc, "expected \"file\" or <file>");
        expect(TokenKind::RightParen, "expected ')'");
        return {preprocessor_.resolveInclude(name).header != nullptr};
    }

    Preprocessor& preprocessor_;
    Token& token_;
    bool hasFailed_ = false;
};

std::optional<int64_t> Preprocessor::evaluate(Token& token) { return Evaluator(*this, token).run(); }

} // namespace kiln::front
