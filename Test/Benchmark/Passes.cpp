// Kiln's passes beside SPIRV-Tools' -O, from words to words and without validation, on the same unoptimized modules:
// the .spv files in the folder that KILN_BENCHMARK_MODULES names, or else the GLSL shader in Shaders.
#ifdef KILN_WITH_SPIRV_TOOLS

#include "Diagnostics/Diagnostics.h"
#include "Module/Reader.h"
#include "Passes/Pipeline.h"
#include "Tools/SpirvTools.h"

#include <kiln/kiln.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace kiln::spirv {
namespace {

using Binary = std::vector<Word>;

std::string readFile(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::vector<Binary> loadModules() {
    const char* folder = std::getenv("KILN_BENCHMARK_MODULES");
    if (!folder) {
        const std::string text = readFile(KILN_TEST_FOLDER "/Benchmark/Shaders/forward.frag");
        const Result result = Compiler().compile(Source{"forward.frag", text, Stage::Fragment, Language::Glsl});
        return result ? std::vector<Binary>{result.modules[0].words} : std::vector<Binary>();
    }
    std::vector<Binary> modules;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
        if (path.extension() != ".spv")
            continue;
        const std::string bytes = readFile(path);
        Binary& words = modules.emplace_back(bytes.size() / sizeof(Word));
        std::memcpy(words.data(), bytes.data(), words.size() * sizeof(Word));
    }
    return modules;
}

double countInstructions(Words binary) {
    double count = 0;
    for (Words rest = binary.subspan(headerWords); !rest.empty(); ++count)
        takeInstruction(rest);
    return count;
}

template <class Work>
double nanoseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// The counters are geometric means over the modules that the linked SPIRV-Tools can optimize.
void passes(benchmark::State& state) {
    const std::vector<Binary> modules = loadModules();
    const std::array<std::string, 1> flags{"-O"};
    const Options options;
    ir::Arena arena;
    double logOurs = 0;
    double logTheirs = 0;
    double runs = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Binary& binary : modules) {
            ToolResult reference;
            const ToolTarget target{.spirvVersion = binary[1], .validateBeforeOptimizing = false};
            const double theirs = nanoseconds([&] { reference = runSpirvOpt(binary, flags, target); });
            if (!reference.error.empty())
                continue;
            const double ours = nanoseconds([&] {
                arena.reset();
                ir::Diagnostics diagnostics(options);
                Module module = readModule(arena, binary);
                benchmark::DoNotOptimize(finishModule(module, {.optimize = true}, diagnostics));
            });
            logOurs += std::log(ours / countInstructions(binary));
            logTheirs += std::log(theirs / countInstructions(binary));
            ++runs;
        }
    }
    if (runs == 0)
        return state.SkipWithError("there are no modules to optimize");
    state.counters = {{"modules", runs / static_cast<double>(state.iterations())},
                      {"kiln_ns_per_instruction", std::exp(logOurs / runs)},
                      {"spirv_opt_ns_per_instruction", std::exp(logTheirs / runs)},
                      {"speedup", std::exp((logTheirs - logOurs) / runs)}};
}

BENCHMARK(passes)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace kiln::spirv

#endif
