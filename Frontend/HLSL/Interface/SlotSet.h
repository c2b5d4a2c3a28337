#pragma once

#include <cstdint>
#include <vector>

namespace kiln::front::hlsl {

/// The locations or bindings that are taken.
class SlotSet {
public:
    /// Returns whether all of them were free.
    bool take(uint32_t first, uint32_t count);
    /// Takes the first free run of `count` at or after `from`, and returns its start.
    uint32_t takeFirstFree(uint32_t count, uint32_t from = 0);

private:
    struct Run {
        uint64_t first;
        uint64_t end;
    };
    std::vector<Run> runs_; ///< sorted, with a gap between each two
};

} // namespace kiln::front::hlsl
