// What an instruction does besides computing its result.
#pragma once

#include "Passes/PassContext.h"

namespace kiln::spirv {

enum class Effect : std::uint8_t {
    None,       ///< The result depends on the operands alone.
    BlockLocal, ///< The same, within one block: derivatives, and OpSampledImage.
    Load,       ///< A plain OpLoad.
    Observes,   ///< May go if unused, but is never merged or moved: phis, image reads, subgroup operations.
    Debug,      ///< Describes a value without using it.
    Store,      ///< A plain OpStore.
    Unknown,    ///< Anything else, which stays as it is.
};

Effect effectOf(const PassContext& context, const Instruction& instruction);

inline bool isAccessChain(const Instruction& instruction) {
    return instruction.op == spv::Op::AccessChain || instruction.op == spv::Op::InBoundsAccessChain;
}

inline bool isAggregate(const Module& module, Id type) {
    return module[type].op == spv::Op::TypeArray || module[type].op == spv::Op::TypeStruct;
}

/// Whether an instruction is an access chain whose indices are all constants.
bool hasConstantIndices(const Module& module, const Instruction& chain);

/// Whether a type is a pointer that has no address to show.
bool isLogicalPointer(const Module& module, Id type);
/// Whether a pointer type points to Function or Private memory.
bool isLocal(const Module& module, Id pointerType);

/// What a pointer is derived from by access chains and copies.
Instruction& rootOf(const Module& module, Id pointer);

/// Makes an access chain on an access chain start from the latter's base. False if it is none.
bool flattenAccessChain(Module& module, Instruction& chain);

enum class Memory : std::uint8_t {
    ReadOnly, ///< Constant while the shader runs.
    Local,    ///< Only this invocation's own stores change it.
    Shared,   ///< Changes with stores, and at barriers and atomics.
    Volatile, ///< May change at any time.
};

/// `root` is from rootOf().
Memory memoryOf(const Module& module, const Instruction& root);

} // namespace kiln::spirv
