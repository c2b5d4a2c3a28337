// A read-only walk of the typed tree, for Compiler::inspect.
#pragma once

#include <kiln/diagnostics.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace kiln {

/// The comments give each kind's `name`, and then its children. Absent parts, such as a missing `else`, are left out.
enum class AstKind : uint8_t {
    Global,    ///< The variable.
    Function,  ///< The function; its Parameters and its body.
    Parameter, ///< The parameter.

    Block,  ///< Statements.
    If,     ///< The condition and the branches.
    Loop,   ///< "while" or "do"; the condition, body and step.
    Switch, ///< The selector, and a Block of Cases and Blocks.
    Case,   ///< "case" or "default"; its Constant.
    Jump,   ///< "break", "return"...; the returned value.

    Constant,    ///< See `values`.
    String,      ///< The text.
    Variable,    ///< The variable or function that is named.
    Operator,    ///< "+", "*=", "?:", ",", "[]"...; the operands.
    Conversion,  ///< The operand.
    Constructor, ///< The arguments.
    Member,      ///< The member, or a swizzle's letters; the value that it is taken from.
    Call,        ///< The function; the arguments.
    BuiltinCall, ///< The builtin; the arguments.
};

struct AstNode {
    AstKind kind = AstKind::Block;
    std::string name;
    std::string type; ///< As the source's language spells it; a Function's is its result's. Empty for statements.
    Location location;
    Location declaration;       ///< Of the variable or function that a Variable or Call names.
    std::vector<double> values; ///< A Constant's scalars.
};

/// Is shown the globals, and then the functions and the globals' initializers in source order.
class AstVisitor {
public:
    virtual ~AstVisitor() = default;
    /// Returns whether to visit the node's children.
    virtual bool enter(const AstNode& node) = 0;
    /// Follows the children of a node that was entered.
    virtual void leave(const AstNode&) {}
};

} // namespace kiln
