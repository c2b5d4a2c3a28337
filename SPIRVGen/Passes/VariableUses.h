#pragma once

#include "Passes/ControlFlow.h"
#include "Passes/PassContext.h"

#include <vector>

namespace kiln::spirv {

/// How a function uses its variables. Access chains into them are flattened on the way. Until the context's scratch map
/// is cleared, it gives for each variable and chain the variable's index plus one.
struct VariableUses {
    enum class Kind : std::uint8_t { Chain, Load, Store, Declare, Escape };

    struct Use {
        Instruction* user;
        Instruction* pointer; ///< The variable or a chain into it. For Kind::Chain, the user itself.
        Block* block;
        Word variable;
        Kind kind;
    };

    struct Variable {
        Instruction* declaration;
        Id type = 0;
        /// The block of the first access, if that stores the whole variable and dominates all the others.
        const Block* definition = nullptr;
        Instruction* firstStore = nullptr;
        Word storeCount = 0;
        bool isAccessed = false;
        bool hasPartialStore = false;
        bool hasDynamicIndex = false; ///< Other than into a vector.
        bool escapes = false;
    };

    VariableUses(PassContext& context, const Function& function, const ControlFlow& flow);

    std::vector<Variable> variables;
    std::vector<Use> uses; ///< In block order.
};

/// The variable operand of DebugDeclare, and the value operand of DebugValue.
constexpr Word debugSubject = 3;

} // namespace kiln::spirv
