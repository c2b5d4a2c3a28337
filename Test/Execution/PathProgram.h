#pragma once

#include "Harness.h"

namespace kiln::test {

/// A random structured program. Each branch reads its direction from a buffer and each block records its number, so
/// the recorded path shows how control flowed. A local checksum, recorded now and then, shows how values did.
struct PathProgram {
    /// A path has this many directions, each below 4 and the last of them zero. With zeros from there on, every loop
    /// ends.
    static constexpr uint32_t directionCount = 32;
    /// A path's record holds its length and then its first entries.
    static constexpr uint32_t recordSize = 256;

    struct Condition {
        enum class Kind : uint8_t { Direction, Constant, Not, And, Or, Select, Call } kind = Kind::Direction;
        uint32_t value = 0; ///< the constant, or the function
        std::vector<Condition> operands;
    };

    struct Statement {
        enum class Kind : uint8_t {
            Visit,    ///< records `value` and mixes it into the checksum
            Checksum, ///< records the checksum
            Evaluate, ///< a condition for its effects alone
            If,
            While,
            DoWhile,
            For,     ///< its step records `value`
            Endless, ///< `for (;;)`, which starts with a break unless the condition holds
            Counted, ///< runs `value` times, with a request to unroll it
            Switch,
            Break,
            Continue,
            Return,
        } kind = Kind::Visit;
        uint32_t value = 0;
        Condition condition;
        std::vector<std::vector<Statement>> blocks;
        std::vector<uint32_t> labels; ///< of a switch's blocks
    };
    using Block = std::vector<Statement>;
    static constexpr uint32_t defaultLabel = ~0U;

    /// Each calls only earlier ones, and `main` calls the last.
    std::vector<Block> functions;

    static PathProgram generate(Random& random);
    /// Workgroup g follows the directions from g * directionCount, and writes its record from g * recordSize.
    std::string source(Dialect dialect) const;
    /// Many programs in one shader, which the driver compiles several times faster: each workgroup reads its directions
    /// at once, two bits each, and writes only digestOf() its path. `paths` workgroups in a row run each program.
    static std::string batchSource(std::span<const PathProgram> programs, uint32_t paths, Dialect dialect);
    static uint32_t digestOf(std::span<const uint32_t> path);

    /// The path that the shader must record.
    std::vector<uint32_t> follow(std::span<const uint32_t> directions) const;
    /// The condition's value when every direction is zero.
    bool holdsAtRest(const Condition& condition) const;
};

} // namespace kiln::test
