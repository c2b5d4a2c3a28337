// The warm time of each phase in nanoseconds a token, and the whole as a share of the budget in docs/performance.md.
#include "Frontend.h"
#include "Lower/Lower.h"
#include "Passes/Pipeline.h"
#include "Preprocessor/Preprocessor.h"

#include <kiln/dialects.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <sstream>

namespace kiln {
namespace {

constexpr double budgetNs = 56000;
constexpr double budgetNsPerToken = 215;

class NoIncludes : public IncludeResolver {
    IncludedFile resolve(const IncludeRequest& /*request*/) override { return {}; }
};

std::string readShader(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(KILN_TEST_FOLDER "/Benchmark/Shaders/" + name).rdbuf();
    return text.str();
}

/// Runs the preprocessor alone, which then knows no #version.
size_t countTokens(const Options& options, ir::Arena& arena, Source source) {
    if (const size_t version = source.bytes.find("#version"); version != std::string_view::npos)
        source.bytes.remove_prefix(source.bytes.find('\n', version));
    arena.reset();
    ir::Compilation compilation(options, arena);
    NoIncludes includes;
    front::Preprocessor preprocessor(compilation, source, includes, nullptr, nullptr);
    size_t count = 0;
    for (front::Token token; preprocessor.next(token), token.kind != front::TokenKind::End;)
        ++count;
    return count;
}

class Stopwatch {
public:
    /// Adds the time since the last lap to `total`.
    void lap(double& total) {
        const auto now = std::chrono::steady_clock::now();
        total += std::chrono::duration<double, std::nano>(now - std::exchange(last_, now)).count();
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

void phases(benchmark::State& state, const char* name, Stage stage, Language language) {
    const std::string text = readShader(name);
    const Source source{name, text, stage, language};
    const bool isHlsl = language == Language::Hlsl;
    const Options options = isHlsl ? dxcDefaults() : Options();
    ir::Arena arena;
    NoIncludes includes;
    double tokens = 0;
    double preprocess = 0;
    double front = 0;
    double link = 0;
    double lower = 0;
    double finish = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        Stopwatch stopwatch;
        tokens += static_cast<double>(countTokens(options, arena, source));
        stopwatch.lap(preprocess);
        arena.reset();
        ir::Compilation compilation(options, arena);
        ir::Unit* unit = front::checkSource(compilation, source, includes);
        stopwatch.lap(front);
        if (compilation.diagnostics.hasErrors())
            return state.SkipWithError("the shader does not compile");
        unit = front::linkUnits(compilation, {&unit, 1}).front();
        stopwatch.lap(link);
        spirv::Module module = spirv::lowerUnit(compilation, *unit);
        stopwatch.lap(lower);
        benchmark::DoNotOptimize(
            spirv::finishModule(module, {.legalize = isHlsl, .optimize = isHlsl}, compilation.diagnostics));
        stopwatch.lap(finish);
    }
    const auto runs = static_cast<double>(state.iterations());
    state.counters = {{"tokens", tokens / runs},
                      {"1_preprocess", preprocess / tokens},
                      {"2_parse_check", (front - preprocess) / tokens},
                      {"3_link", link / tokens},
                      {"4_lower", lower / tokens},
                      {"5_passes_write", finish / tokens},
                      {"of_budget", (front + link + lower + finish) / (runs * budgetNs + tokens * budgetNsPerToken)}};
}

BENCHMARK_CAPTURE(phases, glsl, "forward.frag", Stage::Fragment, Language::Glsl);
BENCHMARK_CAPTURE(phases, hlsl_optimized, "blur.comp.hlsl", Stage::Compute, Language::Hlsl);

} // namespace
} // namespace kiln
