#pragma once

#include "Device.h"

#include <kiln/options.hpp>

#include <bit>
#include <functional>
#include <random>
#include <string>
#include <string_view>

namespace kiln::test {

enum class Dialect : uint8_t { Glsl, Essl, Hlsl };

inline constexpr Optimization optimizations[] = {Optimization::None, Optimization::Performance};
inline const char* describe(Optimization level) { return level == Optimization::None ? "without -O" : "with -O"; }

/// Compiles and validates a compute shader. Throws std::runtime_error with the diagnostics if that fails.
std::vector<uint32_t> compile(std::string_view source, Dialect dialect, Optimization level, Options options = {});

// Written tests.

/// 32 bits of input or output.
struct Word {
    Word(int value) : bits(static_cast<uint32_t>(value)) {}
    Word(unsigned value) : bits(value) {}
    Word(double value) : bits(std::bit_cast<uint32_t>(static_cast<float>(value))) {}
    Word(bool value) : bits(value) {}

    uint32_t bits;
};

/// A shader reads input k with I(k), U(k) or F(k), and appends a scalar to its output with put(x).
struct Case {
    std::string_view declarations;
    std::string_view body;
    std::vector<Word> inputs;
    std::vector<Word> outputs;
    std::vector<Buffer> buffers; ///< bound from 2 on
    std::vector<uint32_t> specialization;
};

/// Runs the case with and without optimization, and expects exactly its outputs.
void expectOutputs(Dialect dialect, const Case& test, const Options& options = {});

/// The floats 0, 1, 2...: a value read from it tells its offset.
Buffer countingBuffer(bool isUniform);

// Generated tests.

/// The same sequence from a seed on every platform, which the standard's distributions don't promise.
class Random {
public:
    explicit Random(uint32_t seed) : engine_(seed) {}

    uint32_t bits() { return static_cast<uint32_t>(engine_()); }
    uint32_t below(size_t limit) { return static_cast<uint32_t>(bits() % limit); }
    bool oneIn(uint32_t count) { return below(count) == 0; }
    template <class Range>
    const auto& pick(const Range& range) {
        return range[below(std::size(range))];
    }

private:
    std::mt19937 engine_;
};

/// From the command line: --programs, --seed and --batch.
struct Campaign {
    uint32_t programs = 0; ///< 0 leaves the count to each test
    uint32_t firstSeed = 1;
    uint32_t batch = 1; ///< control-flow programs in one shader
};
Campaign& campaign();

/// Calls `test` with each seed, or each `step`th. It sets `source` first, and throws if the program misbehaves; the
/// seed and the source are then shown.
void forEachSeed(uint32_t usualCount, const std::function<void(uint32_t seed, std::string& source)>& test,
                 uint32_t step = 1);

/// The lines before a generated shader's declarations, with `inputs` and `outputs` as arrays of uint.
std::string bufferPrelude(Dialect dialect);
/// The head of `main`, up to its brace, with the workgroup's number in `group`.
std::string mainHead(Dialect dialect);

} // namespace kiln::test
