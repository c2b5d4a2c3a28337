// The parts of expression checking, for each other's use.
#pragma once

#include "GLSL/Context.h"

namespace kiln::front::glsl {

ir::Expr* checkLiteral(Context& context, Syntax literal);

ir::Expr* checkUnary(Context& context, Syntax unary);
ir::Expr* checkBinary(Context& context, Syntax binary);
ir::Expr* checkAssign(Context& context, Syntax assign);
ir::Expr* checkConditional(Context& context, Syntax conditional);
ir::Expr* checkComma(Context& context, Syntax comma);

/// `reference + integer`, `reference - integer` and `reference - reference` (GL_EXT_buffer_reference2); else null.
ir::Expr* referenceArithmetic(Context& context, ir::Op op, ir::Expr* left, ir::Expr* right, ir::SourceLoc loc);

ir::Expr* checkIndex(Context& context, Syntax index);
ir::Expr* checkMember(Context& context, Syntax member);
ir::Expr* checkMethodCall(Context& context, Syntax call);

ir::Expr* checkCall(Context& context, Syntax call);
ir::Expr* checkConstruct(Context& context, Syntax construct);
/// `type(arguments)`. Errors go to `loc`, and nodes to `closingLoc`.
ir::Expr* construct(Context& context, const ir::Type* type, std::span<ir::Expr*> arguments, ir::SourceLoc loc,
                    ir::SourceLoc closingLoc);
/// `pattern`, with the sizes that it leaves open taken from `sized`.
const ir::Type* withSizesOf(ir::TypeTable& types, const ir::Type* pattern, const ir::Type* sized);
/// `nonuniformEXT(value)`.
ir::Expr* markNonUniform(Context& context, std::span<ir::Expr*> arguments, ir::SourceLoc loc);

/// `expr` as a value of `type`, or an error that says what it was for: "initialize", "assign to".
ir::Expr* convertOrFail(Context& context, ir::Expr* expr, const ir::Type* type, ir::SourceLoc loc,
                        std::string_view purpose);
/// A bool scalar, or an error.
ir::Expr* requireBool(Context& context, ir::Expr* expr, ir::SourceLoc loc);

/// Whether the extensions in use allow more than loading, storing and converting values of this kind.
bool hasArithmetic(const Context& context, ir::ScalarKind kind);
/// Reports if the type holds 8-bit or 16-bit components that may only be stored.
bool requireArithmetic(Context& context, const ir::Type* type, ir::SourceLoc loc, std::string_view operation);

/// Gives `result` the greatest precision of `operands`, and hands it to those that have none.
void unifyPrecision(ir::Expr* result, std::span<ir::Expr* const> operands);
/// Gives `result` the greatest precision of `operands`.
void inheritPrecision(ir::Expr* result, std::span<ir::Expr* const> operands);
/// For a node that takes its precision from its consumer: remembers a highp operand, which no consumer may lower.
void noteHighOperands(ir::Expr* result, std::span<ir::Expr* const> operands);

/// ESSL 1.00 Appendix A, where the resource limits ask for it.
void checkLoopLimits(Context& context, Syntax syntax, ir::Loop& loop, ir::Node* initializer);
void checkIndexLimits(Context& context, ir::Expr* base, ir::Expr* index, ir::SourceLoc loc);

inline bool isLongVector(const ir::Type* type) { return type->is(ir::ParameterizedKind::LongVector); }
/// A long or cooperative vector. Its `count` is only a default if its one parameter is not a Constant.
inline bool isParameterizedVector(const ir::Type* type) {
    return isLongVector(type) || type->is(ir::ParameterizedKind::CooperativeVector);
}
inline bool hasSpecializedCount(const ir::Type* type) {
    return isParameterizedVector(type) && !type->parameters[0].value->is<ir::Constant>();
}

} // namespace kiln::front::glsl
