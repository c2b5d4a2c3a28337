#include "HLSL/Interface/SlotSet.h"

#include <algorithm>

namespace kiln::front::hlsl {

bool SlotSet::take(uint32_t first, uint32_t count) {
    const Run wanted{first, uint64_t{first} + count};
    Run merged = wanted;
    bool wasFree = true;
    const auto start =
        std::partition_point(runs_.begin(), runs_.end(), [&](const Run& run) { return run.end < wanted.first; });
    auto stop = start;
    for (; stop != runs_.end() && stop->first <= wanted.end; ++stop) {
        wasFree = wasFree && (stop->end == wanted.first || stop->first == wanted.end);
        merged = {std::min(merged.first, stop->first), std::max(merged.end, stop->end)};
    }
    runs_.insert(runs_.erase(start, stop), merged);
    return wasFree;
}

uint32_t SlotSet::takeFirstFree(uint32_t count, uint32_t from) {
    uint64_t first = from;
    for (const Run& run : runs_) {
        if (run.first >= first + count)
            break;
        first = std::max(first, run.end);
    }
    take(static_cast<uint32_t>(first), count);
    return static_cast<uint32_t>(first);
}

} // namespace kiln::front::hlsl
