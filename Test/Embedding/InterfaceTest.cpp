#include <kiln/ast.hpp>
#include <kiln/dialects.hpp>
#include <kiln/kiln.h>
#include <kiln/kiln.hpp>

#include <gtest/gtest.h>

#include <clocale>
#include <locale>
#include <map>
#include <thread>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace kiln {
namespace {

constexpr Source glsl{"a.frag", R"(#version 450
layout(location = 0) out vec4 color;
float twice(float x) { return x * 2.5; }
void main() { color.xy = vec2(twice(gl_FragCoord.x)); }
)",
                      Stage::Fragment};

constexpr Source hlsl{"p.hlsl", R"(Texture2D image; SamplerState filter;
template <typename T> T twice(T x) { return x * 2.5; }
float4 main(float2 uv : TEXCOORD) : SV_Target { return twice(image.Sample(filter, uv)); }
)",
                      Stage::Fragment, Language::Hlsl};

constexpr Source wrong{"wrong.frag", "#version 450\nvoid main() { missing = 1; }\n", Stage::Fragment};
constexpr Source including{"i.hlsl", "#include \"a.h\"\nfloat4 main() : SV_Target { return B; }\n", Stage::Fragment,
                           Language::Hlsl};

struct MemoryFiles : IncludeResolver {
    IncludedFile resolve(const IncludeRequest& request) override {
        const std::string name(request.name);
        return {true, "memory/" + name, {}, files.at(name)};
    }
    std::map<std::string, std::string> files;
};

Options everyText() {
    Options options = dxcDefaults();
    options.outputs = {.tree = true, .listing = true, .reflection = true};
    return options;
}

/// All that a result holds, to compare two.
std::string digest(const Result& result) {
    std::string text = formatDiagnostics(result.diagnostics) + result.linkedTree;
    for (const Module& module : result.modules)
        text += module.listing + module.reflection;
    return text;
}

TEST(Compiler, CompilesFromMemory) {
    for (const Source& source : {glsl, hlsl}) {
        const Result result = Compiler().compile(source, everyText());
        ASSERT_TRUE(result) << formatDiagnostics(result.diagnostics);
        EXPECT_EQ(result.words()[0], 0x07230203U);
        EXPECT_NE(result.trees[0].find("Function Definition: "), std::string::npos);
        EXPECT_NE(result.modules[0].listing.find("EntryPoint Fragment"), std::string::npos);
        EXPECT_NE(result.modules[0].reflection.find("\"outputs\""), std::string::npos);
    }
}

TEST(Compiler, ReportsErrorsAsData) {
    const Result result = Compiler().compile(wrong);
    EXPECT_EQ(result.status, Status::CompileError);
    EXPECT_TRUE(result.words().empty());
    ASSERT_EQ(result.diagnostics.size(), 1U);
    const Excerpt& where = result.diagnostics[0].where;
    EXPECT_EQ(result.diagnostics[0].name, "UndeclaredIdentifier");
    EXPECT_EQ(std::tuple(where.location.file, where.location.line, where.firstColumn, where.endColumn),
              std::tuple("wrong.frag", 2, 15, 22));
    EXPECT_EQ(Compiler().compile({"empty.frag", "#version 450\n", Stage::Fragment}).status, Status::LinkError);
}

TEST(Compiler, LinksStagesInPipelineOrder) {
    const Source sources[] = {glsl, {"a.vert", "#version 450\nvoid main() {}", Stage::Vertex}};
    const Result result = Compiler().compile(sources);
    ASSERT_EQ(result.modules.size(), 2U);
    EXPECT_EQ(result.modules[0].stage, Stage::Vertex);
}

TEST(Compiler, AsksTheResolverAndListsDependencies) {
    MemoryFiles memory;
    memory.files = {{"a.h", "#include \"b.h\"\n#include \"b.h\"\n"}, {"b.h", "#define B 41\n"}};
    const Result result = Compiler().preprocess(including, {}, &memory);
    EXPECT_NE(result.preprocessed.find("return 41"), std::string::npos);
    EXPECT_EQ(result.dependencies, (std::vector<std::string>{"memory/a.h", "memory/b.h"}));
}

TEST(Compiler, SurvivesAThrowingResolver) {
    Compiler compiler;
    MemoryFiles none;
    const Result result = compiler.compile(including, {}, &none);
    EXPECT_EQ(result.status, Status::InternalError);
    EXPECT_EQ(result.diagnostics.at(0).name, "CompilationFailed");
    EXPECT_TRUE(compiler.compile(glsl));
}

TEST(Compiler, ShowsTheTypedTree) {
    struct Printer : AstVisitor {
        bool enter(const AstNode& node) override {
            if (node.kind == AstKind::Call)
                declarationLine = node.declaration.line;
            if (node.kind == AstKind::Constant)
                values = node.values;
            if (node.kind == AstKind::Global)
                return false;
            text += '(' + node.name + ':' + node.type;
            if (node.kind == AstKind::Call)
                text += ')';
            return node.kind != AstKind::Call;
        }
        void leave(const AstNode&) override { text += ')'; }

        std::string text;
        std::vector<double> values;
        uint32_t declarationLine = 0;
    } printer;
    ASSERT_TRUE(Compiler().inspect(glsl, printer));
    EXPECT_EQ(printer.text, "(twice:float(x:float)(:(return:(*:float(x:float)(:float)))))"
                            "(main:void(:(=:vec2(xy:vec2(color:vec4))(:vec2(twice:float)))))");
    EXPECT_EQ(printer.values, std::vector{2.5});
    EXPECT_EQ(printer.declarationLine, 3U);
}

TEST(Compiler, EightThreadsGetTheSameResults) {
    const Options options = everyText();
    const auto compileAll = [&](Compiler& compiler) {
        return digest(compiler.compile(glsl, options)) + digest(compiler.compile(wrong, options)) +
               digest(compiler.compile(hlsl, options));
    };
    std::vector<std::string> digests(8);
    std::vector<std::thread> threads;
    threads.reserve(digests.size());
    for (std::string& last : digests) {
        threads.emplace_back([&] {
            Compiler compiler;
            for (int round = 0; round < 20; ++round)
                last = compileAll(compiler);
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    Compiler fresh;
    EXPECT_EQ(digests, std::vector(8, compileAll(fresh)));
}

TEST(Compiler, IgnoresTheLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\1"; }
    };
    const std::string expected = digest(Compiler().compile(glsl, everyText()));
    std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    std::setlocale(LC_ALL, "de_DE.UTF-8"); // Also C's, where that locale is installed.
    const std::string localized = digest(Compiler().compile(glsl, everyText()));
    std::locale::global(std::locale::classic());
    EXPECT_EQ(localized, expected);
}

#ifdef __GLIBC__
TEST(Compiler, KeepsAFlatFootprint) {
#ifdef NDEBUG
    constexpr int compilations = 100'000;
#else
    constexpr int compilations = 1'500;
#endif
    const Source sources[] = {glsl, hlsl, wrong};
    const Options options = dxcDefaults();
    Compiler compiler;
    const auto heapAfter = [&](int count) {
        for (int i = 0; i < count; ++i)
            EXPECT_EQ(static_cast<bool>(compiler.compile(sources[i % 3], options)), i % 3 != 2);
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    };
    const size_t warm = heapAfter(300);
    EXPECT_LT(heapAfter(compilations), warm + 16'384);
}
#endif

class CInterface : public testing::Test {
protected:
    ~CInterface() override {
        kiln_result_destroy(result);
        kiln_options_destroy(options);
        kiln_compiler_destroy(compiler);
    }

    kiln_status compile(const Source& source) {
        kiln_result_destroy(result);
        result = kiln_compile(compiler, std::string(source.path).c_str(), source.bytes.data(), source.bytes.size(),
                              KILN_STAGE_FRAGMENT, options);
        return kiln_result_status(result);
    }

    kiln_compiler* compiler = kiln_compiler_create();
    kiln_options* options = kiln_options_create();
    kiln_result* result = nullptr;
};

TEST_F(CInterface, GivesTheWordsOfTheCppInterface) {
    EXPECT_TRUE(kiln_options_set(options, KILN_OPTION_HLSL, 1));
    EXPECT_TRUE(kiln_options_set(options, KILN_OPTION_VULKAN, 12));
    EXPECT_TRUE(kiln_options_set(options, KILN_OPTION_OPTIMIZE, 1));
    EXPECT_TRUE(kiln_options_set(options, KILN_OPTION_STRIP_NAMES, 1));
    ASSERT_EQ(compile(hlsl), KILN_SUCCESS);
    Options same = dxcDefaults();
    same.target = Target::forVulkan(VulkanVersion::V1_2);
    same.debug.stripNames = true;
    const uint32_t* words = kiln_result_words(result);
    EXPECT_EQ(std::vector(words, words + kiln_result_word_count(result)),
              Compiler().compile(hlsl, same).modules.at(0).words);
}

TEST_F(CInterface, GivesDiagnostics) {
    ASSERT_EQ(compile(wrong), KILN_COMPILE_ERROR);
    kiln_diagnostic diagnostic;
    ASSERT_TRUE(kiln_result_diagnostic(result, 0, &diagnostic));
    EXPECT_EQ(std::tuple(diagnostic.severity, diagnostic.line, diagnostic.column), std::tuple(KILN_ERROR, 2, 15));
    EXPECT_NE(std::string(kiln_result_text(result, KILN_TEXT_MESSAGES)).find(diagnostic.message), std::string::npos);
    EXPECT_FALSE(kiln_result_diagnostic(result, 1, &diagnostic));
}

TEST_F(CInterface, CallsBackForIncludes) {
    kiln_options_set(options, KILN_OPTION_HLSL, 1);
    kiln_options_define(options, "C", "3");
    const auto include = [](void*, const char*, const char* includer, bool, kiln_include* found) {
        *found = {nullptr, "#define B C", 11};
        return std::string_view(includer) == "i.hlsl";
    };
    kiln_options_set_include_callback(options, include, nullptr);
    ASSERT_EQ(compile(including), KILN_SUCCESS);
    EXPECT_STREQ(kiln_result_dependency(result, 0), "a.h");
    EXPECT_EQ(kiln_result_dependency(result, 1), nullptr);
}

TEST_F(CInterface, TakesCommandLines) {
    const auto run = [&](std::vector<const char*> words, std::string_view text) {
        kiln_result_destroy(result);
        result = kiln_compile_command(compiler, words.data(), words.size(), text.data(), text.size(), nullptr, nullptr);
        return kiln_result_status(result);
    };
    const auto text = [&](kiln_text which) { return std::string(kiln_result_text(result, which)); };

    ASSERT_EQ(run({"dxc", "-spirv", "-Tps_6_0", "-fvk-bind-globals", "7", "3", "a.hlsl", "--reflect", "-"},
                  "float4 tint; float4 main() : SV_Target { return tint; }"),
              KILN_SUCCESS);
    EXPECT_NE(text(KILN_TEXT_REFLECTION).find("\"binding\": 7"), std::string::npos);
    EXPECT_EQ(text(KILN_TEXT_ASSEMBLY), "");

    ASSERT_EQ(run({"kiln", "-q", "a.vert"}, "#version 450\nvoid main() {}"), KILN_SUCCESS);
    EXPECT_NE(kiln_result_word_count(result), 0U);
    EXPECT_NE(text(KILN_TEXT_QUERY), "");

    EXPECT_EQ(run({"glslc", "a.glsl"}, "#version 450\n#pragma shader_stage(vertex)\nvoid main() { x; }"),
              KILN_COMPILE_ERROR);
    EXPECT_TRUE(text(KILN_TEXT_MESSAGES).starts_with("a.glsl:3: error: "));
    EXPECT_EQ(run({"kiln", "--invert-z", "a.vert"}, ""), KILN_COMPILE_ERROR);
    EXPECT_NE(text(KILN_TEXT_MESSAGES).find("did you mean '--invert-y'"), std::string::npos);
    EXPECT_EQ(run({"kiln", "a.vert", "a.frag"}, ""), KILN_COMPILE_ERROR);
    EXPECT_EQ(run({"kiln", "--help"}, ""), KILN_COMPILE_ERROR);
    EXPECT_EQ(run({"kiln", nullptr}, ""), KILN_INTERNAL_ERROR);
}

TEST_F(CInterface, RefusesBadArguments) {
    EXPECT_FALSE(kiln_options_set(options, KILN_OPTION_VULKAN, 15));
    EXPECT_FALSE(kiln_options_set(options, KILN_OPTION_MAX_ENUM, 1));
    EXPECT_FALSE(kiln_options_set_limit(options, "Most", 1));
    EXPECT_FALSE(kiln_options_shift_registers(options, 'x', 0, 1));
    EXPECT_FALSE(kiln_options_define(nullptr, "A", "1"));
    EXPECT_EQ(kiln_compile(compiler, "a", "", 0, KILN_STAGE_MAX_ENUM, nullptr), nullptr);
    EXPECT_EQ(kiln_result_status(kiln_compile(nullptr, "a", "", 0, KILN_STAGE_VERTEX, nullptr)), KILN_INTERNAL_ERROR);
}

} // namespace
} // namespace kiln
