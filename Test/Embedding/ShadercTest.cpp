// Written as an engine that uses shaderc is, against its real headers.
#include <shaderc/shaderc.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

namespace {

constexpr const char* fragment = "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(VALUE); }\n";

std::vector<uint32_t> wordsOf(const shaderc::SpvCompilationResult& result) {
    EXPECT_EQ(result.GetCompilationStatus(), shaderc_compilation_status_success) << result.GetErrorMessage();
    return {result.cbegin(), result.cend()};
}

/// Whether an OpDecorate gives anything this binding.
bool hasBinding(const std::vector<uint32_t>& words, uint32_t binding) {
    constexpr uint32_t decorate = 4 << 16 | 71, bindingDecoration = 33;
    for (size_t i = 5; i + 3 < words.size(); i += words[i] >> 16) {
        if (words[i] == decorate && words[i + 2] == bindingDecoration && words[i + 3] == binding)
            return true;
    }
    return false;
}

class Shaderc : public testing::Test {
protected:
    Shaderc() { options.AddMacroDefinition("VALUE", "1"); }

    shaderc::SpvCompilationResult compile(const std::string& text,
                                          shaderc_shader_kind kind = shaderc_fragment_shader) const {
        return compiler.CompileGlslToSpv(text, kind, "shader", options);
    }

    shaderc::Compiler compiler;
    shaderc::CompileOptions options;
};

TEST_F(Shaderc, Targets) {
    EXPECT_EQ(wordsOf(compile(fragment)).at(1), 0x10000U);
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    EXPECT_EQ(wordsOf(compile(fragment)).at(1), 0x10500U);
    options.SetTargetSpirv(shaderc_spirv_version_1_4);
    EXPECT_EQ(wordsOf(compile(fragment)).at(1), 0x10400U);
    options.SetTargetEnvironment(shaderc_target_env_webgpu, 0);
    EXPECT_EQ(compile(fragment).GetCompilationStatus(), shaderc_compilation_status_configuration_error);
}

TEST_F(Shaderc, OptimizingShrinksTheModule) {
    const size_t plain = wordsOf(compile(fragment)).size();
    options.SetOptimizationLevel(shaderc_optimization_level_performance);
    EXPECT_LT(wordsOf(compile(fragment)).size(), plain);
}

TEST_F(Shaderc, CountsErrorsAndWarnings) {
    const auto result = compile("#version 450\n#extension GL_unknown : warn\nvoid main() { missing = 1; }");
    EXPECT_EQ(result.GetCompilationStatus(), shaderc_compilation_status_compilation_error);
    EXPECT_EQ(std::pair(result.GetNumErrors(), result.GetNumWarnings()), std::pair(size_t{1}, size_t{1}));
    EXPECT_NE(result.GetErrorMessage().find("shader:3: error: "), std::string::npos);
}

TEST_F(Shaderc, FindsTheStage) {
    const std::string vertex = "#version 450\n#pragma shader_stage(vertex)\nvoid main() { gl_Position = vec4(0); }";
    EXPECT_FALSE(wordsOf(compile(vertex, shaderc_glsl_infer_from_source)).empty());
    EXPECT_FALSE(wordsOf(compile(vertex, shaderc_glsl_default_fragment_shader)).empty());
    EXPECT_FALSE(wordsOf(compile(fragment, shaderc_glsl_default_fragment_shader)).empty());
    EXPECT_EQ(compile(fragment, shaderc_glsl_infer_from_source).GetCompilationStatus(),
              shaderc_compilation_status_invalid_stage);
}

TEST_F(Shaderc, ReleasesEveryInclude) {
    struct Includer : shaderc::CompileOptions::IncluderInterface {
        explicit Includer(int& heldCount) : held(heldCount) {}
        shaderc_include_result* GetInclude(const char* name, shaderc_include_type type, const char*,
                                           size_t depth) override {
            ++held;
            if (std::string(name) == "here.h" && type == shaderc_include_type_standard && depth == 1)
                return new shaderc_include_result{"here.h", 6, "void main() {}", 14};
            return new shaderc_include_result{"", 0, "not in the archive", 18};
        }
        void ReleaseInclude(shaderc_include_result* result) override {
            --held;
            delete result;
        }
        int& held;
    };
    int held = 0;
    options.SetIncluder(std::make_unique<Includer>(held));
    EXPECT_FALSE(wordsOf(compile("#version 450\n#include <here.h>\n")).empty());
    EXPECT_NE(compile("#version 450\n#include \"gone.h\"\n").GetErrorMessage().find("not in the archive"),
              std::string::npos);
    EXPECT_EQ(held, 0);
}

TEST_F(Shaderc, CompilesHlslWithBindingBases) {
    options.SetSourceLanguage(shaderc_source_language_hlsl);
    options.SetBindingBase(shaderc_uniform_kind_texture, 20);
    options.SetHlslRegisterSetAndBinding("s0", "1", "7");
    const std::string text = "Texture2D t : register(t3); SamplerState s : register(s0);\n"
                             "float4 PS() : SV_Target { return t.Sample(s, 0); }";
    const auto words = wordsOf(compiler.CompileGlslToSpv(text, shaderc_fragment_shader, "p.hlsl", "PS", options));
    EXPECT_TRUE(hasBinding(words, 23));
    EXPECT_TRUE(hasBinding(words, 7));
}

TEST_F(Shaderc, NumbersLimitsAsTheHeaderDoes) {
    options.SetLimit(shaderc_limit_max_draw_buffers, 3);
    options.SetLimit(shaderc_limit_max_samples, 5);
    EXPECT_FALSE(
        wordsOf(compile("#version 450\nint a[gl_MaxDrawBuffers * gl_MaxSamples == 15 ? 1 : -1]; void main() {}"))
            .empty());
}

TEST_F(Shaderc, Preprocesses) {
    const auto result = compiler.PreprocessGlsl(fragment, shaderc_fragment_shader, "shader", options);
    EXPECT_NE(std::string(result.cbegin(), result.cend()).find("vec4(1)"), std::string::npos);
}

#ifdef KILN_WITH_SPIRV_TOOLS
TEST_F(Shaderc, DisassemblesAndAssembles) {
    const auto text = compiler.CompileGlslToSpvAssembly(fragment, shaderc_fragment_shader, "shader", options);
    EXPECT_EQ(wordsOf(compiler.AssembleToSpv({text.cbegin(), text.cend()})).size(), wordsOf(compile(fragment)).size());
    EXPECT_EQ(compiler.AssembleToSpv("OpNothing").GetCompilationStatus(), shaderc_compilation_status_invalid_assembly);
}
#endif

TEST_F(Shaderc, ThreadsShareOneCompilerAndItsOptions) {
    std::vector<std::vector<uint32_t>> modules(8);
    std::vector<std::thread> threads;
    threads.reserve(modules.size());
    for (std::vector<uint32_t>& words : modules) {
        threads.emplace_back([&] {
            for (int round = 0; round < 20; ++round)
                words = wordsOf(compile(fragment));
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
    EXPECT_EQ(modules, std::vector(8, wordsOf(compile(fragment))));
}

TEST_F(Shaderc, ParsesVersions) {
    int version = 0;
    shaderc_profile profile{};
    EXPECT_TRUE(shaderc_parse_version_profile("310es", &version, &profile));
    EXPECT_EQ(std::pair(version, profile), std::pair(310, shaderc_profile_es));
    EXPECT_FALSE(shaderc_parse_version_profile("311", &version, &profile));
}

} // namespace
