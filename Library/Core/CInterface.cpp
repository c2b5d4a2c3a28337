#include "Core/CBoundary.h"

#include <kiln/cli.hpp>
#include <kiln/kiln.h>
#include <kiln/kiln.hpp>

#include <algorithm>

using namespace kiln;

struct kiln_compiler : Compiler {};

struct kiln_options : Options {
    Language language = Language::Glsl;
    kiln_include_callback includeCallback = nullptr;
    void* includeContext = nullptr;
};

struct kiln_result : Result {
    std::string messages;
};

namespace {

static_assert(KILN_STAGE_LIBRARY == int(Stage::Library) && KILN_INTERNAL_ERROR == int(Status::InternalError) &&
              KILN_ERROR == int(Severity::Error));

class CallbackIncluder : public IncludeResolver {
public:
    CallbackIncluder(kiln_include_callback callback, void* context) : callback_(callback), context_(context) {}

    /// Null, which means the file system, if there is no callback.
    IncludeResolver* orNull() { return callback_ ? this : nullptr; }

    IncludedFile resolve(const IncludeRequest& request) override {
        const std::string name(request.name), includer(request.includers.back());
        kiln_include file{};
        if (!callback_(context_, name.c_str(), includer.c_str(), request.isAngled, &file))
            return {};
        return {true, file.path ? file.path : name, {}, {file.text, file.size}};
    }

private:
    kiln_include_callback callback_;
    void* context_;
};

bool* findSwitch(kiln_options& options, kiln_option option) {
    switch (option) {
    case KILN_OPTION_HLSL_16BIT_TYPES: return &options.hlsl.enable16BitTypes;
    case KILN_OPTION_HLSL_ROW_MAJOR: return &options.hlsl.rowMajor;
    case KILN_OPTION_STRIP_NAMES: return &options.debug.stripNames;
    case KILN_OPTION_AUTO_BINDINGS: return &options.bindings.autoBind;
    case KILN_OPTION_AUTO_LOCATIONS: return &options.bindings.autoLocations;
    case KILN_OPTION_PRESERVE_BINDINGS: return &options.optimizer.preserveBindings;
    case KILN_OPTION_PRESERVE_INTERFACE: return &options.optimizer.preserveInterface;
    case KILN_OPTION_INVERT_Y: return &options.code.invertY;
    case KILN_OPTION_NO_WARNINGS: return &options.warnings.suppress;
    case KILN_OPTION_WARNINGS_AS_ERRORS: return &options.warnings.asErrors;
    case KILN_OPTION_VALIDATE: return &options.outputs.validate;
    case KILN_OPTION_TREE: return &options.outputs.tree;
    case KILN_OPTION_LISTING: return &options.outputs.listing;
    case KILN_OPTION_ASSEMBLY: return &options.outputs.assembly;
    case KILN_OPTION_REFLECTION: return &options.outputs.reflection;
    default: return nullptr;
    }
}

struct NumberOption {
    kiln_option option;
    int least, greatest;
    void (*set)(kiln_options&, int);
};

constexpr NumberOption numberOptions[] = {
    {KILN_OPTION_HLSL, 0, 1, [](kiln_options& o, int value) { o.language = Language(value); }},
    {KILN_OPTION_VULKAN, 10, 14,
     [](kiln_options& o, int value) { o.target = Target::forVulkan(VulkanVersion(value - 10)); }},
    {KILN_OPTION_OPENGL, 0, 1,
     [](kiln_options& o, int value) { o.target.client = value != 0 ? Client::OpenGL : Client::Vulkan; }},
    {KILN_OPTION_SPIRV, 10, 16,
     [](kiln_options& o, int value) { o.target.spirv = SpirvVersion(0x10000 | (value - 10) << 8); }},
    {KILN_OPTION_OPTIMIZE, 0, 2, [](kiln_options& o, int value) { o.optimizer.level = Optimization(value); }},
    {KILN_OPTION_DEBUG, 0, 2,
     [](kiln_options& o, int value) {
         o.debug.lines = value == 1;
         o.debug.nonSemantic = o.debug.nonSemanticSource = value == 2;
     }},
    {KILN_OPTION_HLSL_VERSION, 2016, 2018, [](kiln_options& o, int value) { o.hlsl.version = value; }},
    {KILN_OPTION_HLSL_VERSION, 2021, 2021, [](kiln_options& o, int value) { o.hlsl.version = value; }},
    {KILN_OPTION_SHADER_MODEL, 60, 69,
     [](kiln_options& o, int value) { o.hlsl.shaderModel = {6, uint8_t(value - 60)}; }},
    {KILN_OPTION_HLSL_LAYOUT, 0, 3, [](kiln_options& o, int value) { o.hlsl.bufferLayout = HlslBufferLayout(value); }},
};

/// Runs a change of the options, if they and the strings that it needs exist.
template <class Change>
bool change(const kiln_options* options, const char* text, Change apply) {
    return options && text && noThrow([&] {
               apply();
               return true;
           });
}

kiln_result* publish(Result result, const DiagnosticStyle& style) {
    std::string messages = formatDiagnostics(result.diagnostics, style);
    return new kiln_result{std::move(result), std::move(messages)};
}

using Operation = Result (Compiler::*)(const Source&, const Options&, IncludeResolver*) noexcept;

kiln_result* run(Operation operation, kiln_compiler* compiler, const char* path, const char* text, size_t size,
                 kiln_stage stage, const kiln_options* given) {
    if (!compiler || (!text && size != 0) || stage > KILN_STAGE_LIBRARY)
        return nullptr;
    return noThrow([&] {
        const kiln_options defaults;
        const kiln_options& options = given ? *given : defaults;
        CallbackIncluder includer(options.includeCallback, options.includeContext);
        const Source source{viewOf(path), {text, size}, Stage(stage), options.language};
        return publish((compiler->*operation)(source, options, includer.orNull()), {});
    });
}

kiln_result* runCommand(Compiler& compiler, std::vector<std::string> words, std::string_view text,
                        IncludeResolver* includes) {
    auto [job, run, error] = cli::parseCommandLine(std::move(words), {.output = std::string(cli::standardStream)});
    if (error.empty() &&
        (job.steps.size() != 1 || job.steps[0].inputs.size() != 1 || !job.warnings.empty() || run.watch))
        error = "the command must compile exactly one input, once";
    if (!error.empty())
        return publish({Status::CompileError, {{Severity::Error, "CommandFailed", {}, std::move(error)}}}, {});
    return publish(cli::compileStep(compiler, job.options, job.steps[0], {&text, 1}, includes), job.messages.style);
}

} // namespace

const char* kiln_version() { return version(); }

kiln_compiler* kiln_compiler_create() {
    return noThrow([] { return new kiln_compiler; });
}

void kiln_compiler_destroy(kiln_compiler* compiler) { delete compiler; }

kiln_options* kiln_options_create() {
    return noThrow([] { return new kiln_options; });
}

void kiln_options_destroy(kiln_options* options) { delete options; }

bool kiln_options_set(kiln_options* options, kiln_option option, int value) {
    if (!options)
        return false;
    if (bool* flag = findSwitch(*options, option)) {
        *flag = value != 0;
        return true;
    }
    for (const NumberOption& each : numberOptions) {
        if (each.option == option && value >= each.least && value <= each.greatest) {
            each.set(*options, value);
            return true;
        }
    }
    return false;
}

bool kiln_options_set_entry_point(kiln_options* options, const char* name) {
    return change(options, name, [&] { options->entryPoint = name; });
}

bool kiln_options_define(kiln_options* options, const char* name, const char* value) {
    return change(options, name, [&] { options->preprocessor.macros.push_back({name, std::string(viewOf(value))}); });
}

bool kiln_options_add_include_directory(kiln_options* options, const char* directory) {
    return change(options, directory, [&] { options->preprocessor.includeDirectories.emplace_back(directory); });
}

bool kiln_options_set_include_callback(kiln_options* options, kiln_include_callback callback, void* context) {
    return change(options, "", [&] {
        options->includeCallback = callback;
        options->includeContext = context;
    });
}

bool kiln_options_shift_registers(kiln_options* options, char letter, int space, int shift) {
    constexpr ResourceClass classes[] = {ResourceClass::UniformBuffer, ResourceClass::Sampler, ResourceClass::Texture,
                                         ResourceClass::Uav};
    const size_t index = std::string_view("bstu").find(letter);
    return index != std::string_view::npos && space >= -1 && shift >= 0 && change(options, "", [&] {
               options->bindings.shifts.push_back(
                   {classes[index], shift, space < 0 ? std::nullopt : std::optional<uint32_t>(space)});
           });
}

bool kiln_options_set_limit(kiln_options* options, const char* name, int value) {
    return options && options->glsl.limits.set(viewOf(name), value);
}

kiln_result* kiln_compile(kiln_compiler* compiler, const char* path, const char* text, size_t size, kiln_stage stage,
                          const kiln_options* options) {
    return run(&Compiler::compile, compiler, path, text, size, stage, options);
}

kiln_result* kiln_preprocess(kiln_compiler* compiler, const char* path, const char* text, size_t size, kiln_stage stage,
                             const kiln_options* options) {
    return run(&Compiler::preprocess, compiler, path, text, size, stage, options);
}

kiln_result* kiln_compile_command(kiln_compiler* compiler, const char* const* words, size_t word_count,
                                  const char* text, size_t size, kiln_include_callback callback, void* context) {
    if (!compiler || !words || std::count(words, words + word_count, nullptr) != 0 || (!text && size != 0))
        return nullptr;
    return noThrow([&] {
        CallbackIncluder includer(callback, context);
        return runCommand(*compiler, {words, words + word_count}, {text, size}, includer.orNull());
    });
}

void kiln_result_destroy(kiln_result* result) { delete result; }

kiln_status kiln_result_status(const kiln_result* result) {
    return result ? kiln_status(result->status) : KILN_INTERNAL_ERROR;
}

const uint32_t* kiln_result_words(const kiln_result* result) { return result ? result->words().data() : nullptr; }

size_t kiln_result_word_count(const kiln_result* result) { return result ? result->words().size() : 0; }

const char* kiln_result_text(const kiln_result* result, kiln_text text) {
    if (!result)
        return text == KILN_TEXT_MESSAGES ? "kiln: error: out of memory, or an invalid argument\n" : "";
    const auto ofModule = [&](std::string Module::* member) {
        return result->modules.empty() ? "" : (result->modules[0].*member).c_str();
    };
    switch (text) {
    case KILN_TEXT_MESSAGES: return result->messages.c_str();
    case KILN_TEXT_PREPROCESSED: return result->preprocessed.c_str();
    case KILN_TEXT_TREE: return result->trees.empty() ? "" : result->trees[0].c_str();
    case KILN_TEXT_LISTING: return ofModule(&Module::listing);
    case KILN_TEXT_ASSEMBLY: return ofModule(&Module::assembly);
    case KILN_TEXT_REFLECTION: return ofModule(&Module::reflection);
    case KILN_TEXT_QUERY: return result->reflectionQuery.c_str();
    default: return "";
    }
}

bool kiln_result_diagnostic(const kiln_result* result, size_t index, kiln_diagnostic* diagnostic) {
    if (!result || !diagnostic || index >= result->diagnostics.size())
        return false;
    const Diagnostic& found = result->diagnostics[index];
    const Location& location = found.where.location;
    *diagnostic = {kiln_severity(found.severity), found.name.c_str(), found.message.c_str(),
                   location.file.c_str(),         location.line,      location.column,
                   found.where.endColumn};
    return true;
}

const char* kiln_result_dependency(const kiln_result* result, size_t index) {
    return result && index < result->dependencies.size() ? result->dependencies[index].c_str() : nullptr;
}
