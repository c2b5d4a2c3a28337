#pragma once

#include "Ast/Expr.h"

namespace kiln::ir {

/// A block in braces, or a `for`, as a debugger shows it.
struct LexicalScope {
    SourceLoc loc;
    ArenaList<Variable*> locals; ///< the last declared comes first
};

struct Sequence : Node {
    static constexpr NodeKind nodeKind = NodeKind::Sequence;
    std::span<Node*> statements;
    const LexicalScope* scope = nullptr; ///< only where source-level debug information is asked for
};

enum class SelectionControl : uint8_t { None, Flatten, DontFlatten };

/// Either branch may be null. `else if` chains nest through `whenFalse` without limit: walk them in a loop.
struct If : Node {
    static constexpr NodeKind nodeKind = NodeKind::If;
    Expr* condition = nullptr;
    Node* whenTrue = nullptr;
    Node* whenFalse = nullptr;
    SelectionControl control = SelectionControl::None;
};

struct LoopControl {
    static constexpr uint32_t unset = UINT32_MAX;

    bool unroll = false;
    bool dontUnroll = false;
    bool dependencyInfinite = false;
    uint32_t dependencyLength = unset;
    uint32_t minIterations = unset;
    uint32_t maxIterations = unset;
    uint32_t iterationMultiple = unset;
    uint32_t peelCount = unset;
    uint32_t partialCount = unset;
};

/// Any part may be null. A `for` is a Sequence of its first statement and this.
struct Loop : Node {
    static constexpr NodeKind nodeKind = NodeKind::Loop;
    Expr* condition = nullptr;
    Node* body = nullptr;
    Expr* step = nullptr;
    bool testsFirst = true;
    LoopControl control;
};

/// `body` holds CaseLabels and, after each run of them, one Sequence.
struct Switch : Node {
    static constexpr NodeKind nodeKind = NodeKind::Switch;
    Expr* selector = nullptr;
    Sequence* body = nullptr;
    SelectionControl control = SelectionControl::None;
};

struct CaseLabel : Node {
    static constexpr NodeKind nodeKind = NodeKind::CaseLabel;
    Constant* value = nullptr; ///< null for `default`
};

enum class JumpKind : uint8_t {
    Break,
    Continue,
    Return,
    Discard,
    Demote,
    TerminateInvocation,
    TerminateRay,
    IgnoreIntersection
};

struct Jump : Node {
    static constexpr NodeKind nodeKind = NodeKind::Jump;
    JumpKind jump{};
    Expr* value = nullptr; ///< what is returned
};

/// A function's place among a unit's top-level nodes.
struct FunctionDefinition : Node {
    static constexpr NodeKind nodeKind = NodeKind::FunctionDefinition;
    Function* function = nullptr;
};

} // namespace kiln::ir
