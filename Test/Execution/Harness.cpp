#include "Harness.h"

#include <gtest/gtest.h>
#include <kiln/kiln.hpp>

#include <charconv>
#include <cstdio>
#include <stdexcept>

namespace kiln::test {
namespace {

constexpr std::string_view glslHelpers = R"(
uint U(int k) { return inputs[k]; }
int I(int k) { return int(inputs[k]); }
float F(int k) { return uintBitsToFloat(inputs[k]); }
void put(uint x) { outputs[0] += 1u; outputs[outputs[0]] = x; }
void put(int x) { put(uint(x)); }
void put(float x) { put(floatBitsToUint(x)); }
void put(bool x) { put(x ? 1u : 0u); }
)";

constexpr std::string_view hlslHelpers = R"(
uint U(int k) { return inputs[k]; }
int I(int k) { return asint(inputs[k]); }
float F(int k) { return asfloat(inputs[k]); }
void put(uint x) { outputs[0] += 1u; outputs[outputs[0]] = x; }
void put(int x) { put(asuint(x)); }
void put(float x) { put(asuint(x)); }
void put(bool x) { put(x ? 1u : 0u); }
)";

std::vector<uint32_t> bitsOf(const std::vector<Word>& words) {
    std::vector<uint32_t> bits;
    for (const Word word : words)
        bits.push_back(word.bits);
    return bits;
}

bool readFlag(std::string_view argument, std::string_view prefix, uint32_t& value) {
    const char* end = argument.data() + argument.size();
    return argument.starts_with(prefix) && std::from_chars(argument.data() + prefix.size(), end, value).ptr == end;
}

} // namespace

std::vector<uint32_t> compile(std::string_view source, Dialect dialect, Optimization level, Options options) {
    static Compiler compiler;
    options.optimizer.level = level;
    options.outputs.validate = true;
    options.warnings.suppress = true;
    Result result = compiler.compile(
        {"test", source, Stage::Compute, dialect == Dialect::Hlsl ? Language::Hlsl : Language::Glsl}, options);
    if (!result)
        throw std::runtime_error(std::string(describe(level)) + ":\n" + formatDiagnostics(result.diagnostics));
    return std::move(result.modules.at(0).words);
}

std::string bufferPrelude(Dialect dialect) {
    if (dialect == Dialect::Hlsl)
        return "StructuredBuffer<uint> inputs : register(t0);\nRWStructuredBuffer<uint> outputs : register(u1);\n";
    return std::string(dialect == Dialect::Glsl ? "#version 450\n" : "#version 310 es\n") +
           "#extension GL_EXT_control_flow_attributes : require\n"
           "layout(std430, binding = 0) readonly buffer Inputs { uint inputs[]; };\n"
           "layout(std430, binding = 1) buffer Outputs { uint outputs[]; };\n";
}

std::string mainHead(Dialect dialect) {
    return dialect == Dialect::Hlsl
               ? "[numthreads(1, 1, 1)]\nvoid main(uint group : SV_GroupID) {\n"
               : "layout(local_size_x = 1) in;\nvoid main() {\n    uint group = gl_WorkGroupID.x;\n";
}

void expectOutputs(Dialect dialect, const Case& test, const Options& options) {
    std::string source = bufferPrelude(dialect).append(dialect == Dialect::Hlsl ? hlslHelpers : glslHelpers);
    source.append(test.declarations).append("\n").append(mainHead(dialect)).append(test.body).append("\n}\n");
    for (const Optimization level : optimizations) {
        Dispatch dispatch{{{bitsOf(test.inputs)}, {std::vector<uint32_t>(256)}}, test.specialization};
        dispatch.buffers[0].words.push_back(0); // a buffer can't be empty
        dispatch.buffers.insert(dispatch.buffers.end(), test.buffers.begin(), test.buffers.end());
        runOnDevice(compile(source, dialect, level, options), dispatch);

        const std::vector<uint32_t>& outputs = dispatch.buffers[1].words;
        ASSERT_EQ(outputs[0], test.outputs.size()) << "outputs " << describe(level);
        for (size_t index = 0; index < test.outputs.size(); ++index) {
            EXPECT_EQ(outputs[index + 1], test.outputs[index].bits)
                << "output " << index << " " << describe(level) << ", as a float "
                << std::bit_cast<float>(outputs[index + 1]);
        }
    }
}

Buffer countingBuffer(bool isUniform) {
    Buffer buffer{.isUniform = isUniform};
    for (int value = 0; value < 256; ++value)
        buffer.words.push_back(std::bit_cast<uint32_t>(static_cast<float>(value)));
    return buffer;
}

Campaign& campaign() {
    static Campaign settings;
    return settings;
}

void forEachSeed(uint32_t usualCount, const std::function<void(uint32_t seed, std::string& source)>& test,
                 uint32_t step) {
    constexpr int maxFailures = 3;
    const uint32_t count = campaign().programs != 0 ? campaign().programs : usualCount;
    int failures = 0;
    for (uint32_t index = 0; index < count && failures < maxFailures; index += step) {
        const uint32_t seed = campaign().firstSeed + index;
        std::string source;
        try {
            test(seed, source);
        } catch (const std::runtime_error& error) {
            ++failures;
            ADD_FAILURE() << "--seed=" << seed << " --programs=" << step << " --batch=" << step << ": " << error.what()
                          << "\n\n"
                          << source;
        }
    }
}

} // namespace kiln::test

int main(int count, char** arguments) {
    testing::InitGoogleTest(&count, arguments);
    kiln::test::Campaign& campaign = kiln::test::campaign();
    for (const std::string_view argument : std::span(arguments + 1, arguments + count)) {
        if (!kiln::test::readFlag(argument, "--programs=", campaign.programs) &&
            !kiln::test::readFlag(argument, "--seed=", campaign.firstSeed) &&
            !kiln::test::readFlag(argument, "--batch=", campaign.batch)) {
            std::fputs(
                "usage: kiln_execution_tests [--programs=COUNT] [--seed=FIRST] [--batch=COUNT] [GoogleTest's flags]\n",
                stderr);
            return 2;
        }
    }
    return RUN_ALL_TESTS();
}
