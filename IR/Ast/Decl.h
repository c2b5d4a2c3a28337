#pragma once

#include "Ast/Stmt.h"

namespace kiln::ir {

enum class VariableFlag : uint8_t {
    Builtin,
    Anonymous, ///< a block without an instance name
    Used,      ///< named in an expression
    Implicit,  ///< made by the checker
    AtGlobalScope,
    LoopIndex, ///< declared by a `for`
};

/// A global, local or parameter.
struct Variable {
    Name name;
    const Type* type = nullptr;
    SourceLoc loc;
    uint32_t index = 0; ///< dense within the compilation, for side tables
    Qualifiers qualifiers;
    Flags<VariableFlag, uint16_t> flags;
    /// For Const storage, a Constant (a specialization constant's default), or a SpecConstant expression that defines
    /// it. For a uniform or a parameter, its default. Other variables are initialized by an Assign among the
    /// statements.
    Expr* value = nullptr;
    Variable* counter = nullptr;  ///< the counter block of a global of Buffer type, if it has one
    Variable* linkedTo = nullptr; ///< the same global in the unit that this one's was merged into
    void* detail = nullptr;       ///< the front end's own

    std::string_view semantic{}; ///< of an HLSL stage variable, for reflection

    bool has(VariableFlag flag) const { return flags.has(flag); }
    /// Whether it is a folded constant that a debugger is shown. None is whose type would need a capability.
    bool isShownConstant() const {
        return qualifiers.storage == Storage::Const && value && !type->contains([](const Type& part) {
            return !part.isAggregate() && (!part.isBasic() || bitsOf(traitsOf(part.scalar).lowered) != 32);
        });
    }
    Variable* canonical() { return linkedTo ? linkedTo->canonical() : this; }
};

struct Function {
    Name name;
    std::string_view mangledName; ///< as in the tree dump and OpName: "f(vf4;"
    SourceLoc loc;
    uint32_t index = 0; ///< dense within the compilation, for side tables
    const Type* returnType = nullptr;
    Qualifiers returnQualifiers;
    std::span<Variable*> parameters;
    bool isDefined = false;
    bool isExported = false;
    bool isInline = false;
    bool isNoInline = false;
    Sequence* body = nullptr; ///< null if it has no statements
    SourceLoc endLoc;
    ArenaList<Call*> calls;               ///< in its body, in order
    Function* linkedTo = nullptr;         ///< the definition of a prototype, in another unit
    const Intrinsic* intrinsic = nullptr; ///< calls are IntrinsicCalls: a builtin, or `spirv_instruction`
    Function* nextOverload = nullptr;
    void* detail = nullptr; ///< the front end's own

    Function* canonical() { return linkedTo ? linkedTo : this; }
};

} // namespace kiln::ir
