// Random structured programs must take, on the device, the path that their directions select.
#include "PathProgram.h"

#include <gtest/gtest.h>
#include <kiln/kiln.hpp>

#include <algorithm>
#include <stdexcept>

namespace kiln::test {
namespace {

constexpr uint32_t pathsPerProgram = 16;

std::vector<uint32_t> randomDirections(Random& random) {
    std::vector<uint32_t> directions(size_t{pathsPerProgram} * PathProgram::directionCount);
    for (size_t index = 0; index < directions.size(); ++index)
        directions[index] = (index + 1) % PathProgram::directionCount == 0 ? 0 : random.below(4);
    return directions;
}

void checkPaths(const PathProgram& program, std::span<const uint32_t> module, const std::vector<uint32_t>& directions,
                const std::string& what) {
    constexpr size_t recordSize = PathProgram::recordSize;
    Dispatch dispatch{.buffers = {{directions}, {std::vector<uint32_t>(pathsPerProgram * recordSize)}},
                      .groups = pathsPerProgram};
    runOnDevice(module, dispatch);
    for (size_t group = 0; group < pathsPerProgram; ++group) {
        const auto taken =
            std::span(directions).subspan(group * PathProgram::directionCount, PathProgram::directionCount);
        const auto record = std::span(dispatch.buffers[1].words).subspan(group * recordSize, recordSize);
        std::vector<uint32_t> expected = program.follow(taken);
        const bool hasRightLength = record[0] == expected.size();
        // The record's last entry takes everything that doesn't fit.
        expected.resize(std::min(expected.size(), recordSize - 2));
        const std::vector<uint32_t> actual(&record[1], &record[1] + std::min<size_t>(record[0], recordSize - 2));
        if (!hasRightLength || actual != expected) {
            throw std::runtime_error(what + ", the directions " +
                                     testing::PrintToString(std::vector(taken.begin(), taken.end())) +
                                     "\ngive the path " + testing::PrintToString(actual) + "\ninstead of    " +
                                     testing::PrintToString(expected));
        }
    }
}

Random randomFor(uint32_t seed, Dialect dialect) { return Random(seed * 3 + static_cast<uint32_t>(dialect)); }

void checkProgram(Dialect dialect, uint32_t seed, std::string& source) {
    Random random = randomFor(seed, dialect);
    const PathProgram program = PathProgram::generate(random);
    source = program.source(dialect);
    const std::vector<uint32_t> directions = randomDirections(random);
    for (const Optimization level : optimizations)
        checkPaths(program, compile(source, dialect, level), directions, describe(level));
}

// A seed gives the same program and directions as in checkProgram.
void checkBatch(Dialect dialect, uint32_t firstSeed, std::string& source) {
    std::vector<PathProgram> programs;
    std::vector<uint32_t> packed;
    std::vector<uint32_t> expected;
    while (programs.size() < campaign().batch) {
        Random random = randomFor(firstSeed + static_cast<uint32_t>(programs.size()), dialect);
        programs.push_back(PathProgram::generate(random));
        const std::vector<uint32_t> directions = randomDirections(random);
        for (size_t index = 0; index < directions.size(); ++index) {
            if (index % PathProgram::directionCount == 0)
                expected.push_back(
                    PathProgram::digestOf(programs.back().follow({&directions[index], PathProgram::directionCount})));
            if (index % 16 == 0)
                packed.push_back(0);
            packed.back() |= directions[index] << (index % 16 * 2);
        }
    }

    source = PathProgram::batchSource(programs, pathsPerProgram, dialect);
    for (const Optimization level : optimizations) {
        Dispatch dispatch{.buffers = {{packed}, {std::vector<uint32_t>(expected.size())}},
                          .groups = static_cast<uint32_t>(expected.size())};
        runOnDevice(compile(source, dialect, level), dispatch);
        if (const auto wrong = std::ranges::mismatch(expected, dispatch.buffers[1].words).in1;
            wrong != expected.end()) {
            throw std::runtime_error(std::string(describe(level)) + ", a wrong path in the program of seed " +
                                     std::to_string(firstSeed + (wrong - expected.begin()) / pathsPerProgram));
        }
    }
}

void checkPrograms(Dialect dialect) {
    const uint32_t batch = std::max(campaign().batch, 1U);
    forEachSeed(100, std::bind_front(batch == 1 ? checkProgram : checkBatch, dialect), batch);
}

TEST(ControlFlow, Glsl) { checkPrograms(Dialect::Glsl); }
TEST(ControlFlow, Essl) { checkPrograms(Dialect::Essl); }
TEST(ControlFlow, Hlsl) { checkPrograms(Dialect::Hlsl); }

TEST(Assembly, AModuleSurvivesDisassembly) {
    forEachSeed(10, [](uint32_t seed, std::string& source) {
        Random random(seed);
        const PathProgram program = PathProgram::generate(random);
        source = program.source(Dialect::Glsl);
        Options options;
        options.outputs.assembly = options.outputs.validate = true;
        Compiler compiler;
        const Result compiled = compiler.compile({"test.comp", source, Stage::Compute}, options);
        ASSERT_TRUE(compiled) << formatDiagnostics(compiled.diagnostics);
        const Result assembled = compiler.assemble({"test.spvasm", compiled.modules[0].assembly}, options);
        ASSERT_TRUE(assembled) << formatDiagnostics(assembled.diagnostics);

        // The header names the tool that wrote the module, and the assembler numbers named ids afresh.
        const auto opcodes = [](std::span<const uint32_t> words) {
            std::vector<uint32_t> firstWords;
            for (size_t index = 5; index < words.size(); index += words[index] >> 16)
                firstWords.push_back(words[index]);
            return firstWords;
        };
        EXPECT_EQ(opcodes(assembled.words()), opcodes(compiled.words()));
        checkPaths(program, assembled.words(), randomDirections(random), "after assembly");
    });
}

} // namespace
} // namespace kiln::test
