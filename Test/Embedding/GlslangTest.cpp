// Written as an engine that uses glslang's C interface is, against its real headers.
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace {

constexpr const char* vertex = "#version 450\nlayout(location = 0) out vec4 v;\nvoid main() { v = vec4(VALUE); }";
constexpr const char* fragment = "#version 450\nuniform sampler2D image;\nlayout(location = 0) out vec4 c;\n"
                                 "void main() { c = texture(image, vec2(VALUE)); }";

class Glslang : public testing::Test {
protected:
    Glslang() { glslang_initialize_process(); }
    ~Glslang() override {
        glslang_program_delete(program);
        for (glslang_shader_t* each : shaders)
            glslang_shader_delete(each);
        glslang_finalize_process();
    }

    glslang_shader_t* create(glslang_stage_t stage, const char* code) {
        input.stage = stage;
        input.code = code;
        return shaders.emplace_back(glslang_shader_create(&input));
    }

    testing::AssertionResult add(glslang_shader_t* shader) {
        if (glslang_shader_preprocess(shader, &input) == 0 || glslang_shader_parse(shader, &input) == 0)
            return testing::AssertionFailure() << glslang_shader_get_info_log(shader);
        glslang_program_add_shader(program, shader);
        return testing::AssertionSuccess();
    }

    testing::AssertionResult link() {
        if (glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT) == 0)
            return testing::AssertionFailure() << glslang_program_get_info_log(program);
        return testing::AssertionSuccess();
    }

    /// The module's bytes.
    std::string generate(glslang_stage_t stage, glslang_spv_options_t* options = nullptr) {
        glslang_program_SPIRV_generate_with_options(program, stage, options);
        std::vector<unsigned> words(glslang_program_SPIRV_get_size(program));
        glslang_program_SPIRV_get(program, words.data());
        return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(unsigned)};
    }

    static bool contains(const std::string& module, const std::vector<unsigned>& words) {
        return module.find(reinterpret_cast<const char*>(words.data()), 0, words.size() * sizeof(unsigned)) !=
               std::string::npos;
    }

    glslang_input_t input{.language = GLSLANG_SOURCE_GLSL,
                          .client = GLSLANG_CLIENT_VULKAN,
                          .client_version = GLSLANG_TARGET_VULKAN_1_2,
                          .target_language = GLSLANG_TARGET_SPV,
                          .target_language_version = GLSLANG_TARGET_SPV_1_5,
                          .default_version = 100,
                          .default_profile = GLSLANG_NO_PROFILE,
                          .resource = glslang_default_resource()};
    glslang_program_t* program = glslang_program_create();
    std::vector<glslang_shader_t*> shaders;
};

TEST_F(Glslang, LinksShadersWithTheirOwnOptions) {
    constexpr unsigned two = 0x40000000, four = 0x40800000, bindingDecoration = 33;
    glslang_shader_t* first = create(GLSLANG_STAGE_VERTEX, vertex);
    glslang_shader_set_preamble(first, "#define VALUE 2.0\n");
    ASSERT_TRUE(add(first));
    EXPECT_NE(std::string(glslang_shader_get_preprocessed_code(first)).find("vec4(2.0)"), std::string::npos);

    glslang_shader_t* second = create(GLSLANG_STAGE_FRAGMENT, fragment);
    glslang_shader_set_preamble(second, "#define VALUE 4.0\n");
    glslang_shader_set_options(second, GLSLANG_SHADER_AUTO_MAP_BINDINGS);
    glslang_shader_shift_binding(second, GLSLANG_RESOURCE_TYPE_COMBINED_SAMPLER, 17);
    ASSERT_TRUE(add(second));
    ASSERT_TRUE(link());
    ASSERT_TRUE(glslang_program_map_io(program));

    EXPECT_TRUE(contains(generate(GLSLANG_STAGE_VERTEX), {0x07230203, 0x10500}));
    EXPECT_TRUE(contains(generate(GLSLANG_STAGE_VERTEX), {two}));
    EXPECT_TRUE(contains(generate(GLSLANG_STAGE_FRAGMENT), {four}));
    EXPECT_TRUE(contains(generate(GLSLANG_STAGE_FRAGMENT), {bindingDecoration, 17}));
    EXPECT_EQ(glslang_program_SPIRV_get_messages(program), nullptr);
    EXPECT_EQ(generate(GLSLANG_STAGE_COMPUTE), "");
    EXPECT_NE(glslang_program_SPIRV_get_messages(program), nullptr);
}

TEST_F(Glslang, LogsErrorsOfParsingAndLinking) {
    EXPECT_FALSE(add(create(GLSLANG_STAGE_VERTEX, vertex)));
    EXPECT_TRUE(std::string(glslang_shader_get_info_log(shaders[0])).starts_with("ERROR: 0:3: "));
    ASSERT_TRUE(add(create(GLSLANG_STAGE_VERTEX, "#version 450\n")));
    EXPECT_FALSE(link());
    EXPECT_TRUE(std::string(glslang_program_get_info_log(program)).starts_with("ERROR: "));
}

TEST_F(Glslang, AsksForAnIncludeOnce) {
    int calls = 0;
    input.callbacks_ctx = &calls;
    input.callbacks.include_system = [](void* count, const char*, const char*, size_t) {
        ++*static_cast<int*>(count);
        return new glsl_include_result_t{"main.h", "void main() {}", 14};
    };
    input.callbacks.free_include_result = [](void*, glsl_include_result_t* result) {
        delete result;
        return 0;
    };
    ASSERT_TRUE(add(create(GLSLANG_STAGE_COMPUTE,
                           "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"main.h\"\n")));
    ASSERT_TRUE(link());
    EXPECT_NE(generate(GLSLANG_STAGE_COMPUTE), "");
    EXPECT_EQ(calls, 1);
}

TEST_F(Glslang, GeneratesWithOptions) {
    input.language = GLSLANG_SOURCE_HLSL;
    glslang_shader_t* shader = create(GLSLANG_STAGE_FRAGMENT, "float4 PS() : SV_Target { return 1; } // the comment");
    glslang_shader_set_entry_point(shader, "PS");
    ASSERT_TRUE(add(shader));
    ASSERT_TRUE(link());
    glslang_program_set_source_file(program, GLSLANG_STAGE_FRAGMENT, "named.hlsl");
    glslang_spv_options_t options{.generate_debug_info = true};
    const std::string module = generate(GLSLANG_STAGE_FRAGMENT, &options);
    EXPECT_NE(module.find("named.hlsl"), std::string::npos);
    EXPECT_NE(module.find("the comment"), std::string::npos);
    EXPECT_EQ(generate(GLSLANG_STAGE_FRAGMENT).find("the comment"), std::string::npos);
}

TEST_F(Glslang, LaysOutResourcesAsTheHeaderDoes) {
    glslang_resource_t resources = *glslang_default_resource();
    EXPECT_EQ(resources.max_dual_source_draw_buffers_ext, 1);
    EXPECT_TRUE(resources.limits.general_constant_matrix_vector_indexing);
    std::string text = "MaxSamples 9 whileLoops 0";
    glslang_decode_resource_limits(&resources, text.data());
    EXPECT_EQ(resources.max_samples, 9);
    EXPECT_FALSE(resources.limits.while_loops);
    input.resource = &resources;
    EXPECT_TRUE(add(create(GLSLANG_STAGE_FRAGMENT, "#version 450\nint a[gl_MaxSamples == 9 ? 1 : -1];")));
}

} // namespace
