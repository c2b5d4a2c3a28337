#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kiln::test {

struct Buffer {
    std::vector<uint32_t> words;
    bool isUniform = false;
};

struct Dispatch {
    std::vector<Buffer> buffers;          ///< Bindings 0, 1, ... of set 0. They hold the results afterwards.
    std::vector<uint32_t> specialization; ///< The values of the constants with ids 0, 1, ...
    uint32_t groups = 1;
};

/// Runs a compute module's `main` on lavapipe. Throws std::runtime_error if the driver is missing or fails.
void runOnDevice(std::span<const uint32_t> module, Dispatch& dispatch);

} // namespace kiln::test
