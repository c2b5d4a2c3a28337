#pragma once

#include "Check/Checker.h"

#include <optional>

namespace kiln::front::glsl {

class Context;

/// Never null. The result may be a place that is only written: use checkValue() for one that is read.
ir::Expr* checkExpression(Context& context, Syntax expression);
ir::Expr* checkValue(Context& context, Syntax expression);

/// An expression or an InitList, converted to `type`. Where `type` has unsized arrays, the result's type has the sizes.
/// The nodes of lists are put at `declaredAt`.
ir::Expr* checkInitializer(Context& context, Syntax initializer, const ir::Type* type, ir::SourceLoc declaredAt);
/// The assignment that initializes a variable with the result of checkInitializer(); hands the precision down.
ir::Expr* makeInitialization(Context& context, ir::Variable* variable, ir::Expr* value, ir::SourceLoc loc);

/// The value of an integral constant expression, or an error such as "array size must be a constant integer".
std::optional<int64_t> checkConstantInteger(Context& context, Syntax expression, std::string_view what);
/// What a specialization-constant expression comes to with the defaults, or a Constant itself; else null.
const ir::Constant* defaultValue(Context& context, ir::Expr* expr);

/// Report why `expr` can't be read, or written by `operation` ("=", "++", "an 'out' argument"), if so.
bool requireReadable(Context& context, const ir::Expr* expr, ir::SourceLoc loc);
bool requireWritable(Context& context, ir::Expr* expr, ir::SourceLoc loc, std::string_view operation);
/// For `+=` and atomics. Real shaders use them on `writeonly` memory and glslang accepts that, so it only warns.
void noteUpdate(Context& context, const ir::Expr* target, ir::SourceLoc loc);

/// Gives `precision` to `expr` and the operands below it that have none, as ESSL 3.20 section 4.7.3 says.
void propagatePrecision(ir::Expr* expr, ir::Precision precision);
/// Whether values of the type have a precision: 32-bit floats and integers.
bool hasPrecision(const ir::Type* type);

/// GLSL's half of statement checking. Context derives from this.
class StatementChecker : public Checker {
public:
    using Checker::Checker;

    ir::Expr* discardedExpression(Syntax expression) final;
    ir::Expr* condition(Syntax condition) final;
    ir::Expr* switchSelector(Syntax selector) final;
    ir::Expr* caseValue(Syntax value, const ir::Type* selectorType) final;
    ir::Expr* returnValue(Syntax value, ir::SourceLoc returnLoc) final;
    ir::Node* jump(Syntax statement) final;
    void applyAttributes(Syntax attributes, ir::Node* statement) final;
    void finishStatement(Syntax syntax, ir::Node& statement, ir::Node* initializer) final;

    /// Sets `statementRules`, once the version is known.
    void chooseStatementRules();
};

} // namespace kiln::front::glsl
