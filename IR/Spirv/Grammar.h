// What SPIR-V's grammar says about each opcode and enumerant. The tables hold no pointers, so loading costs nothing.
#pragma once

#include "Spirv/Spirv.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace kiln::spv {

enum class Quantifier : std::uint8_t { One, Optional, Repeated };

/// Arithmetic includes bit, logical, relational and conversion instructions.
enum class OpClass : std::uint8_t {
    Other,
    Annotation,
    Type,
    Constant,
    Arithmetic,
    Composite,
    Derivative,
    Atomic,
    Image,
    Group
};

struct Operand {
    Kind kind;
    Quantifier quantifier;
};

/// A stretch of one of the tables.
struct Run {
    std::uint16_t first;
    std::uint16_t count;
};

/// An opcode, an extended instruction, a value of an enumeration or a bit of a mask.
struct Enumerant {
    static constexpr std::uint8_t NeverCore = 0xFF;
    static constexpr std::uint8_t OnlyIds = 0xFF;

    std::uint32_t value;
    Run nameRun, operandRun, capabilityRun, extensionRun;
    std::uint8_t coreSince; ///< The minor version of SPIR-V from which it needs no extension.
    OpClass opClass;
    bool hasType;
    bool hasResult;
    std::uint8_t leadingIds; ///< How many operands after the result are ids before one isn't.
    bool literalTail;        ///< The operands after those are all numbers or strings.

    std::string_view name() const; ///< Without "Op".
    /// An instruction's operands, result type and result included, or the operands that follow an enumerant.
    std::span<const Operand> operands() const;
    /// Any one of these enables it. For a capability: those that it implies.
    std::span<const Capability> capabilities() const;
    /// Any one of these enables it.
    std::string_view extension(unsigned index) const;
    unsigned extensionCount() const { return extensionRun.count; }
};

extern const Enumerant enumerantTable[];
extern const std::uint16_t opcodeRows[];
extern const std::size_t opcodeLimit;

/// OpNop's description for an unknown opcode. Inline, because every walk over operands starts here.
inline const Enumerant& describe(Op op) {
    const auto opcode = std::size_t(op);
    return enumerantTable[opcode < opcodeLimit ? opcodeRows[opcode] : 0];
}
/// Null for an unknown value.
const Enumerant* describe(Kind kind, std::uint32_t value);
/// In order of value; none for ids and literals.
std::span<const Enumerant> enumerantsOf(Kind kind);
bool isMaskKind(Kind kind);

/// Empty for an unknown value.
template <class Enum>
std::string_view nameOf(Enum value) {
    const Enumerant* enumerant = describe(kindOf(value), std::uint32_t(value));
    return enumerant ? enumerant->name() : std::string_view();
}

} // namespace kiln::spv
