#include "Compatible/GlslangShader.h"

#include "Core/CBoundary.h"

#include <kiln/ast.hpp>
#include <kiln/dialects.hpp>
#include <kiln/files.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

namespace kiln::glslang {
namespace {

struct IgnoreTree : AstVisitor {
    bool enter(const AstNode&) override { return false; }
};

GlslProfile profileOf(unsigned bits) {
    switch (bits) {
    case CoreProfile: return GlslProfile::Core;
    case CompatibilityProfile: return GlslProfile::Compatibility;
    case EsProfile: return GlslProfile::Es;
    default: return GlslProfile::None;
    }
}

Target targetOf(const Input& input) {
    if (input.targetLanguage == 0 || input.client < 1 || input.client > static_cast<int>(Client::OpenGL))
        return {Client::None};
    const unsigned minor = std::min(input.clientVersion >> 12 & 0x3FF, static_cast<unsigned>(VulkanVersion::V1_4));
    return {static_cast<Client>(input.client), static_cast<VulkanVersion>(minor),
            std::clamp(input.spirvVersion, SpirvVersion::V1_0, SpirvVersion::V1_6)};
}

void addShift(Shader* shader, unsigned resource, unsigned base, std::optional<uint32_t> set) {
    // glslang numbers the classes as Kiln does; those after them are of types that Kiln lacks.
    if (resource <= static_cast<unsigned>(ResourceClass::AccelerationStructure))
        noThrow([&] {
            shader->options.bindings.shifts.push_back(
                {static_cast<ResourceClass>(resource), static_cast<int32_t>(base), set, shader->stage});
        });
}

uint32_t numberIn(std::string_view text) {
    uint32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

void assign(std::string& target, const char* text) {
    noThrow([&] { target = viewOf(text); });
}

} // namespace

void applyMessageBits(unsigned bits, Options& options) {
    const std::pair<MessageBit, bool&> switches[] = {{RelaxedErrors, options.glsl.relaxedErrors},
                                                     {SuppressWarnings, options.warnings.suppress},
                                                     {DumpTree, options.outputs.tree},
                                                     {KeepUncalled, options.link.keepUncalled},
                                                     {HlslOffsets, options.glsl.hlslOffsets},
                                                     {Hlsl16BitTypes, options.hlsl.enable16BitTypes},
                                                     {HlslDx9, options.hlsl.dx9Compatible},
                                                     {LinkTimeOptimization, options.link.trimInterfaces},
                                                     {ValidateInterfaces, options.link.validateInterfaces},
                                                     {RelaxSetBindingLimits, options.glsl.relaxSetBindingLimits}};
    for (const auto& [bit, field] : switches)
        field |= (bits & bit) != 0;
    if ((bits & CascadingErrors) != 0)
        options.warnings.errorLimit = 0;
}

Shader::Shader(const Input& input) : stage(stages[input.stage]), options(glslangDefaults()) { adopt(input); }

void Shader::adopt(const Input& input) {
    if (!isCodeReplaced)
        code = viewOf(input.code);
    language = input.language == hlslLanguage || (input.messages & ReadHlsl) != 0 ? Language::Hlsl : Language::Glsl;
    options.target = targetOf(input);
    if (input.defaultVersion != 0)
        options.glsl.defaultVersion = input.defaultVersion;
    if (input.forcesDefaults != 0) {
        options.glsl.forcedVersion = input.defaultVersion;
        options.glsl.forcedProfile = profileOf(input.defaultProfile);
    }
    if (input.resources)
        options.glsl.limits = toLimits(*input.resources);
    applyMessageBits(input.messages, options);
    showsColumns_ = (input.messages & ErrorColumns) != 0;
}

template <class Step>
Result Shader::run(const Input& input, Step step) {
    adopt(input);
    Compiler compiler;
    caller_ = &input;
    Result result = step(compiler);
    caller_ = nullptr;
    log = formatLog(result);
    return result;
}

bool Shader::preprocess(const Input& input) {
    Result result = run(input, [&](Compiler& compiler) { return compiler.preprocess(source(), options, this); });
    preprocessed = std::move(result.preprocessed);
    return static_cast<bool>(result);
}

bool Shader::parse(const Input& input) {
    IgnoreTree visitor;
    const Result result =
        run(input, [&](Compiler& compiler) { return compiler.inspect(source(), visitor, options, this); });
    tree = result.trees.empty() ? "" : result.trees[0];
    return static_cast<bool>(result);
}

std::string Shader::formatLog(const Result& result) const {
    return formatDiagnostics(result.diagnostics, {DiagnosticFormat::Glslang, false, showsColumns_});
}

std::optional<Shader::IncludedText> Shader::fetch(const IncludeRequest& request) const {
    if (!caller_->includeLocal && !caller_->includeSystem) {
        FileCache files;
        IncludedFile file = FileIncluder(files, {}).resolve(request);
        return file.found ? std::optional(IncludedText{std::move(file.path), std::string(file.bytes)}) : std::nullopt;
    }
    const std::string name(request.name), includer(request.includers.size() == 1 ? "" : request.includers.back());
    std::optional<IncludedText> text;
    for (const IncludeFunction include : {request.isAngled ? nullptr : caller_->includeLocal, caller_->includeSystem}) {
        IncludeResult* file = include && !text ? include(caller_->includeContext, name.c_str(), includer.c_str(),
                                                         request.includers.size())
                                               : nullptr;
        if (file && !viewOf(file->name).empty())
            text = {file->name, std::string(std::string_view(file->data, file->size))};
        if (file && caller_->freeInclude)
            caller_->freeInclude(caller_->includeContext, file);
    }
    return text;
}

IncludedFile Shader::resolve(const IncludeRequest& request) {
    std::pair<std::string, std::string> key(request.includers.size() == 1 ? "" : request.includers.back(),
                                            request.name);
    auto found = included_.find(key);
    if (found == included_.end()) {
        std::optional<IncludedText> text = caller_ ? fetch(request) : std::nullopt;
        if (!text)
            return {};
        found = included_.emplace(std::move(key), std::move(*text)).first;
    }
    return {true, found->second.path, {}, found->second.bytes};
}

extern "C" {

/// The version of glslang whose interface this is.
KILN_API void glslang_get_version(Version* version) { *version = {16, 6, 0, "-kiln"}; }
KILN_API int glslang_initialize_process() { return 1; }
KILN_API void glslang_finalize_process() {}

KILN_API Shader* glslang_shader_create(const Input* input) {
    return input && input->code && input->stage < std::size(stages) ? noThrow([&] { return new Shader(*input); })
                                                                    : nullptr;
}
KILN_API void glslang_shader_delete(Shader* shader) { delete shader; }

KILN_API void glslang_shader_set_preamble(Shader* shader, const char* text) {
    assign(shader->options.preprocessor.preamble, text);
}
KILN_API void glslang_shader_set_entry_point(Shader* shader, const char* name) {
    assign(shader->options.entryPoint, name);
}
KILN_API void glslang_shader_set_source_entry_point(Shader* shader, const char* name) {
    assign(shader->options.sourceEntryPoint, name);
}
KILN_API void glslang_shader_set_invert_y(Shader* shader, bool invert) { shader->options.code.invertY = invert; }
KILN_API void glslang_shader_set_glsl_version(Shader* shader, int version) {
    shader->options.glsl.forcedVersion = version;
}
KILN_API void glslang_shader_shift_binding(Shader* shader, unsigned resource, unsigned base) {
    addShift(shader, resource, base, std::nullopt);
}
KILN_API void glslang_shader_shift_binding_for_set(Shader* shader, unsigned resource, unsigned base, unsigned set) {
    addShift(shader, resource, base, set);
}

KILN_API void glslang_shader_set_options(Shader* shader, unsigned bits) {
    Options& options = shader->options;
    options.bindings.autoBind |= (bits & AutoBindings) != 0;
    options.bindings.autoLocations |= (bits & AutoLocations) != 0;
    options.bindings.perResourceType |= (bits & BindingsPerResourceType) != 0;
    options.glsl.relaxedVulkan.enabled |= (bits & RelaxedVulkan) != 0;
}

KILN_API void glslang_shader_set_default_uniform_block_set_and_binding(Shader* shader, unsigned set, unsigned binding) {
    shader->options.glsl.relaxedVulkan.uniformBlockSet = set;
    shader->options.glsl.relaxedVulkan.uniformBlockBinding = binding;
}
KILN_API void glslang_shader_set_default_uniform_block_name(Shader* shader, const char* name) {
    assign(shader->options.glsl.relaxedVulkan.uniformBlockName, name);
}

/// One word, the set of all resources; or name, set and binding for each of some.
KILN_API void glslang_shader_set_resource_set_binding(Shader* shader, const char* const* words, unsigned count) {
    noThrow([&] {
        BindingOptions& bindings = shader->options.bindings;
        if (count == 1)
            bindings.defaultSets.push_back({numberIn(words[0]), shader->stage});
        for (unsigned i = 0; i + 2 < count; i += 3)
            bindings.registers.push_back(
                {words[i], {}, {numberIn(words[i + 1]), numberIn(words[i + 2])}, shader->stage});
    });
}

KILN_API int glslang_shader_preprocess(Shader* shader, const Input* input) {
    return noThrow([&] { return shader->preprocess(*input); });
}
KILN_API int glslang_shader_parse(Shader* shader, const Input* input) {
    return noThrow([&] { return shader->parse(*input); });
}
KILN_API const char* glslang_shader_get_preprocessed_code(Shader* shader) { return shader->preprocessed.c_str(); }
KILN_API const char* glslang_shader_get_info_log(Shader* shader) { return shader->log.c_str(); }
KILN_API const char* glslang_shader_get_info_debug_log(Shader* shader) { return shader->tree.c_str(); }

KILN_API void glslang_shader_set_preprocessed_code(Shader* shader, const char* code) {
    assign(shader->code, code);
    assign(shader->preprocessed, shader->code.c_str());
    shader->isCodeReplaced = true;
}

/// The interface promises one struct that the whole process may fill in; Kiln itself never reads it.
KILN_API Resources* glslang_resource() {
    static Resources custom{};
    return &custom;
}

KILN_API const Resources* glslang_default_resource() {
    static constexpr Resources defaults = toResources({});
    return &defaults;
}

/// The caller frees it.
KILN_API const char* glslang_default_resource_string() {
    return noThrow([] {
        const std::string text = printLimits({});
        void* copy = std::malloc(text.size() + 1);
        return static_cast<const char*>(copy ? std::memcpy(copy, text.c_str(), text.size() + 1) : nullptr);
    });
}

KILN_API void glslang_decode_resource_limits(Resources* resources, const char* text) {
    noThrow([&] {
        ResourceLimits limits = toLimits(*resources);
        parseLimits(viewOf(text), limits);
        *resources = toResources(limits);
    });
}

} // extern "C"

} // namespace kiln::glslang
