#pragma once

#include "Source/SourceLoc.h"

#include <cassert>

namespace kiln::ir {

enum class NodeKind : uint8_t {
    // Expressions, in Ast/Expr.h.
    Invalid,
    Constant,
    StringLiteral,
    VariableRef,
    FunctionRef,
    Unary,
    Binary,
    Assign,
    Convert,
    Construct,
    Index,
    MemberAccess,
    Swizzle,
    TexelAccess,
    Conditional,
    Comma,
    Call,
    IntrinsicCall,
    // Statements, in Ast/Stmt.h. An expression is a statement too.
    Sequence,
    If,
    Loop,
    Switch,
    CaseLabel,
    Jump,
    FunctionDefinition,
};

/// A node of the typed AST, in the compilation's arena. Each class names its `nodeKind`.
/// A node may have several parents, and is evaluated once for each.
struct Node {
    NodeKind kind = NodeKind::Invalid;
    SourceLoc loc;

    bool isExpression() const { return kind <= NodeKind::IntrinsicCall; }

    template <class T>
    bool is() const {
        return kind == T::nodeKind;
    }
    /// Null for a node of another class.
    template <class T>
    T* as() {
        return is<T>() ? static_cast<T*>(this) : nullptr;
    }
    template <class T>
    const T* as() const {
        return is<T>() ? static_cast<const T*>(this) : nullptr;
    }
    template <class T>
    T& to() {
        assert(is<T>());
        return static_cast<T&>(*this);
    }
    template <class T>
    const T& to() const {
        assert(is<T>());
        return static_cast<const T&>(*this);
    }
};

} // namespace kiln::ir
