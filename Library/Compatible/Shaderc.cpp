// libshaderc's binary interface, over Kiln's public one. Callers compile against shaderc's own headers; here its
// enumerations are plain integers, with the same values.
#include "Core/CBoundary.h"

#include <kiln/dialects.hpp>
#include <kiln/kiln.hpp>

#include <algorithm>
#include <charconv>
#include <mutex>
#include <utility>

namespace kiln::shaderc {

struct IncludeResult {
    const char* name; ///< Empty if the file was not found; `content` is then a message.
    size_t nameLength;
    const char* content;
    size_t contentLength;
    void* userData;
};

struct IncludeCallbacks {
    IncludeResult* (*resolve)(void* userData, const char* name, int isAngled, const char* includer,
                              size_t depth) = nullptr;
    void (*release)(void* userData, IncludeResult* result) = nullptr;
    void* userData = nullptr;
};

struct CompileOptions : Options {
    CompileOptions() : Options(glslcDefaults()) {}

    Language language = Language::Glsl;
    IncludeCallbacks includes;
    std::optional<SpirvVersion> spirvVersion;
    const char* problem = nullptr; ///< A setter's failure, which it has no way to return.
};

enum ResultStatus : int {
    Success = 0,
    InvalidStage = 1,
    CompilationError = 2,
    InternalError = 3,
    NullResult = 4,
    InvalidAssembly = 5,
    ValidationError = 6,
    ConfigurationError = 8,
};

struct CompilationResult {
    ResultStatus status = Success;
    std::string messages;
    size_t errors = 0, warnings = 0;
    std::vector<uint32_t> words;
    std::string text;
};

/// Any number of threads may use one shaderc compiler at once, so each call borrows a kiln::Compiler.
struct CompilerPool {
    Compiler borrow() {
        const std::scoped_lock lock(mutex);
        if (idle.empty())
            return {};
        Compiler compiler = std::move(idle.back());
        idle.pop_back();
        return compiler;
    }
    void giveBack(Compiler compiler) {
        const std::scoped_lock lock(mutex);
        idle.push_back(std::move(compiler));
    }

    std::mutex mutex;
    std::vector<Compiler> idle;
};

namespace {

enum class Product : uint8_t { Binary, Assembly, PreprocessedText, AssembledBinary };

struct ShaderKind {
    Stage stage;
    int forced;    ///< The enumerator that names the stage,
    int byDefault; ///< and the one that yields to `#pragma shader_stage`.
};

constexpr ShaderKind shaderKinds[] = {
    {Stage::Vertex, 0, 7},          {Stage::Fragment, 1, 8},       {Stage::Compute, 2, 9},
    {Stage::Geometry, 3, 10},       {Stage::TessControl, 4, 11},   {Stage::TessEvaluation, 5, 12},
    {Stage::RayGeneration, 14, 20}, {Stage::AnyHit, 15, 21},       {Stage::ClosestHit, 16, 22},
    {Stage::Miss, 17, 23},          {Stage::Intersection, 18, 24}, {Stage::Callable, 19, 25},
    {Stage::Task, 26, 28},          {Stage::Mesh, 27, 29},
};

std::optional<Stage> stageOfKind(int kind, int ShaderKind::* form = &ShaderKind::forced) {
    const auto* found = std::ranges::find(shaderKinds, kind, form);
    return found == std::end(shaderKinds) ? std::nullopt : std::optional(found->stage);
}

class CallbackIncluder : public IncludeResolver {
public:
    explicit CallbackIncluder(const IncludeCallbacks& callbacks) : callbacks_(callbacks) {}
    CallbackIncluder(const CallbackIncluder&) = delete;
    CallbackIncluder& operator=(const CallbackIncluder&) = delete;
    ~CallbackIncluder() override { release(); }

    IncludedFile resolve(const IncludeRequest& request) override {
        release();
        if (!callbacks_.resolve)
            return {.problem = "the options have no include callbacks"};
        held_ = callbacks_.resolve(callbacks_.userData, std::string(request.name).c_str(), request.isAngled,
                                   std::string(request.includers.back()).c_str(), request.includers.size());
        if (!held_)
            return {};
        const std::string_view content(held_->content, held_->contentLength);
        if (held_->nameLength == 0)
            return {.problem = std::string(content)};
        return {true, {held_->name, held_->nameLength}, {}, content};
    }

private:
    void release() {
        if (IncludeResult* result = std::exchange(held_, nullptr); result && callbacks_.release)
            callbacks_.release(callbacks_.userData, result);
    }

    const IncludeCallbacks& callbacks_;
    IncludeResult* held_ = nullptr;
};

CompilationResult refusal(ResultStatus status, std::string_view path, std::string_view message) {
    return {status, std::string(path).append(": error: ").append(message).append("\n"), 1};
}

CompilationResult convert(Result result, Product product) {
    // Indexed by Status.
    constexpr ResultStatus statuses[] = {Success, CompilationError, CompilationError, ValidationError, InternalError};
    const auto count = [&](Severity severity) {
        return static_cast<size_t>(std::ranges::count(result.diagnostics, severity, &Diagnostic::severity));
    };
    CompilationResult converted{statuses[static_cast<size_t>(result.status)],
                                formatDiagnostics(result.diagnostics, {DiagnosticFormat::Glslc}),
                                count(Severity::Error), count(Severity::Warning)};
    if (!result && product == Product::AssembledBinary)
        converted.status = InvalidAssembly;
    if (result && product == Product::PreprocessedText)
        converted.text = std::move(result.preprocessed);
    else if (result && product == Product::Assembly)
        converted.text = std::move(result.modules[0].assembly);
    else if (result)
        converted.words = std::move(result.modules[0].words);
    return converted;
}

CompilationResult produce(Compiler& compiler, Product product, Source source, int kind, CompileOptions& options) {
    if (options.problem)
        return refusal(ConfigurationError, source.path, options.problem);
    options.target.spirv = options.spirvVersion.value_or(options.target.spirv);
    options.debug.stripNames = options.optimizer.level != Optimization::None && !options.debug.lines;
    options.outputs.assembly = product == Product::Assembly;
    if (product == Product::AssembledBinary)
        return convert(compiler.assemble(source, options), product);

    CallbackIncluder includer(options.includes);
    std::optional<Stage> stage = stageOfKind(kind);
    if (!stage && product != Product::PreprocessedText) {
        const StagePragma pragma = stageFromPragma(compiler, source, options, &includer);
        if (!pragma.problem.empty())
            return refusal(CompilationError, source.path, pragma.problem);
        stage = pragma.stage;
    }
    if (!stage)
        stage = stageOfKind(kind, &ShaderKind::byDefault);
    source.stage = stage.value_or(Stage::Vertex);
    if (product == Product::PreprocessedText)
        return convert(compiler.preprocess(source, options, &includer), product);
    if (!stage)
        return refusal(InvalidStage, source.path, "can't tell the stage; pass it, or use #pragma shader_stage");
    return convert(compiler.compile(source, options, &includer), product);
}

CompilationResult* run(Product product, CompilerPool* pool, std::string_view text, int kind, const char* path,
                       const char* entryPoint, const CompileOptions* given) {
    if (!pool)
        return nullptr;
    return noThrow([&] {
        CompileOptions options = given ? *given : CompileOptions();
        // GLSL's entry point is always main.
        if (entryPoint && options.language == Language::Hlsl)
            options.entryPoint = entryPoint;
        Compiler compiler = pool->borrow();
        CompilationResult result =
            produce(compiler, product, {viewOf(path), text, {}, options.language}, kind, options);
        pool->giveBack(std::move(compiler));
        return new CompilationResult(std::move(result));
    });
}

/// For setters that allocate.
template <class Change>
void change(CompileOptions* options, Change apply) {
    try {
        apply();
    } catch (const std::bad_alloc&) {
        options->problem = "memory ran out while the options were set";
    }
}

void addShift(CompileOptions* options, std::optional<Stage> stage, unsigned kind, uint32_t base) {
    constexpr ResourceClass classes[] = {ResourceClass::Image,         ResourceClass::Sampler,
                                         ResourceClass::Texture,       ResourceClass::UniformBuffer,
                                         ResourceClass::StorageBuffer, ResourceClass::Uav};
    if (kind < std::size(classes))
        change(options,
               [&] { options->bindings.shifts.push_back({classes[kind], static_cast<int32_t>(base), {}, stage}); });
    else
        options->problem = "unknown kind of uniform";
}

void bindRegister(CompileOptions* options, std::optional<Stage> stage, const char* name, std::string_view set,
                  std::string_view binding) {
    const auto parse = [](std::string_view text, uint32_t& number) {
        return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
    };
    if (DescriptorSlot slot; name && parse(set, slot.set) && parse(binding, slot.binding))
        change(options, [&] { options->bindings.registers.push_back({name, {}, slot, stage}); });
    else
        options->problem = "a register's set and binding must be numbers";
}

} // namespace

extern "C" {

KILN_API CompilerPool* shaderc_compiler_initialize() {
    return noThrow([] { return new CompilerPool; });
}
KILN_API void shaderc_compiler_release(CompilerPool* pool) { delete pool; }

KILN_API CompileOptions* shaderc_compile_options_initialize() {
    return noThrow([] { return new CompileOptions; });
}
KILN_API CompileOptions* shaderc_compile_options_clone(const CompileOptions* options) {
    return noThrow([&] { return options ? new CompileOptions(*options) : new CompileOptions; });
}
KILN_API void shaderc_compile_options_release(CompileOptions* options) { delete options; }

#define KILN_SHADERC_SWITCH(name, field)                                                                               \
    KILN_API void shaderc_compile_options_set_##name(CompileOptions* options, bool value) { options->field = value; }
KILN_SHADERC_SWITCH(auto_bind_uniforms, bindings.autoBind)
KILN_SHADERC_SWITCH(auto_combined_image_sampler, bindings.combineTexturesAndSamplers)
KILN_SHADERC_SWITCH(auto_map_locations, bindings.autoLocations)
KILN_SHADERC_SWITCH(hlsl_16bit_types, hlsl.enable16BitTypes)
KILN_SHADERC_SWITCH(hlsl_functionality1, hlsl.semanticDecorations)
KILN_SHADERC_SWITCH(hlsl_io_mapping, bindings.hlslIoMapping)
KILN_SHADERC_SWITCH(hlsl_offsets, glsl.hlslOffsets)
KILN_SHADERC_SWITCH(invert_y, code.invertY)
KILN_SHADERC_SWITCH(nan_clamp, code.nanClamp)
KILN_SHADERC_SWITCH(preserve_bindings, optimizer.preserveBindings)
KILN_SHADERC_SWITCH(vulkan_rules_relaxed, glsl.relaxedVulkan.enabled)
#undef KILN_SHADERC_SWITCH

KILN_API void shaderc_compile_options_set_generate_debug_info(CompileOptions* options) { options->debug.lines = true; }
KILN_API void shaderc_compile_options_set_suppress_warnings(CompileOptions* options) {
    options->warnings.suppress = true;
}
KILN_API void shaderc_compile_options_set_warnings_as_errors(CompileOptions* options) {
    options->warnings.asErrors = true;
}
/// It lets SPIRV-Tools' optimizer, which Kiln does not run, use more ids.
KILN_API void shaderc_compile_options_set_max_id_bound(CompileOptions*, uint32_t) {}

KILN_API void shaderc_compile_options_add_macro_definition(CompileOptions* options, const char* name, size_t nameLength,
                                                           const char* value, size_t valueLength) {
    change(options, [&] {
        Macro macro{{name, nameLength}, value ? std::string(value, valueLength) : std::string()};
        std::erase_if(options->preprocessor.macros, [&](const Macro& earlier) { return earlier.name == macro.name; });
        options->preprocessor.macros.push_back(std::move(macro));
    });
}

KILN_API void shaderc_compile_options_set_source_language(CompileOptions* options, int isHlsl) {
    options->language = isHlsl != 0 ? Language::Hlsl : Language::Glsl;
}

KILN_API void shaderc_compile_options_set_optimization_level(CompileOptions* options, int level) {
    options->optimizer.level = level == 1   ? Optimization::Size
                               : level == 2 ? Optimization::Performance
                                            : Optimization::None;
}

KILN_API void shaderc_compile_options_set_forced_version_profile(CompileOptions* options, int version, int profile) {
    options->glsl.forcedVersion = version;
    options->glsl.forcedProfile = static_cast<GlslProfile>(profile & 3);
}

KILN_API void shaderc_compile_options_set_include_callbacks(CompileOptions* options,
                                                            decltype(IncludeCallbacks::resolve) resolve,
                                                            decltype(IncludeCallbacks::release) release,
                                                            void* userData) {
    options->includes = {resolve, release, userData};
}

/// `version` is as Vulkan packs it, or 0.
KILN_API void shaderc_compile_options_set_target_env(CompileOptions* options, int environment, uint32_t version) {
    const uint32_t minor = version >> 12 & 0x3FF;
    if (environment == 0 && minor <= static_cast<uint32_t>(VulkanVersion::V1_4))
        options->target = Target::forVulkan(static_cast<VulkanVersion>(minor));
    else if (environment == 1)
        options->target = {Client::OpenGL};
    else
        options->problem = "the target must be Vulkan 1.0 to 1.4, or OpenGL's core profile";
}

KILN_API void shaderc_compile_options_set_target_spirv(CompileOptions* options, SpirvVersion version) {
    if (version >= SpirvVersion::V1_0 && version <= SpirvVersion::V1_6)
        options->spirvVersion = version;
    else
        options->problem = "the SPIR-V version must be 1.0 to 1.6";
}

/// shaderc numbers the limits as Kiln does.
KILN_API void shaderc_compile_options_set_limit(CompileOptions* options, unsigned limit, int value) {
    if (limit < limitCount)
        options->glsl.limits.values[limit] = value;
    else
        options->problem = "unknown limit";
}

KILN_API void shaderc_compile_options_set_binding_base(CompileOptions* options, unsigned kind, uint32_t base) {
    addShift(options, std::nullopt, kind, base);
}
KILN_API void shaderc_compile_options_set_binding_base_for_stage(CompileOptions* options, int shaderKind, unsigned kind,
                                                                 uint32_t base) {
    addShift(options, stageOfKind(shaderKind), kind, base);
}
KILN_API void shaderc_compile_options_set_hlsl_register_set_and_binding(CompileOptions* options, const char* name,
                                                                        const char* set, const char* binding) {
    bindRegister(options, std::nullopt, name, viewOf(set), viewOf(binding));
}
KILN_API void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(CompileOptions* options,
                                                                                  int shaderKind, const char* name,
                                                                                  const char* set,
                                                                                  const char* binding) {
    bindRegister(options, stageOfKind(shaderKind), name, viewOf(set), viewOf(binding));
}

KILN_API CompilationResult* shaderc_compile_into_spv(CompilerPool* pool, const char* text, size_t size, int kind,
                                                     const char* path, const char* entryPoint,
                                                     const CompileOptions* options) {
    return run(Product::Binary, pool, {text, size}, kind, path, entryPoint, options);
}
KILN_API CompilationResult* shaderc_compile_into_spv_assembly(CompilerPool* pool, const char* text, size_t size,
                                                              int kind, const char* path, const char* entryPoint,
                                                              const CompileOptions* options) {
    return run(Product::Assembly, pool, {text, size}, kind, path, entryPoint, options);
}
KILN_API CompilationResult* shaderc_compile_into_preprocessed_text(CompilerPool* pool, const char* text, size_t size,
                                                                   int kind, const char* path, const char* entryPoint,
                                                                   const CompileOptions* options) {
    return run(Product::PreprocessedText, pool, {text, size}, kind, path, entryPoint, options);
}
KILN_API CompilationResult* shaderc_assemble_into_spv(CompilerPool* pool, const char* text, size_t size,
                                                      const CompileOptions* options) {
    return run(Product::AssembledBinary, pool, {text, size}, 0, nullptr, nullptr, options);
}

KILN_API void shaderc_result_release(CompilationResult* result) { delete result; }
KILN_API size_t shaderc_result_get_num_warnings(const CompilationResult* result) { return result->warnings; }
KILN_API size_t shaderc_result_get_num_errors(const CompilationResult* result) { return result->errors; }
KILN_API const char* shaderc_result_get_error_message(const CompilationResult* result) {
    return result->messages.c_str();
}
KILN_API int shaderc_result_get_compilation_status(const CompilationResult* result) {
    return result ? result->status : NullResult;
}
KILN_API size_t shaderc_result_get_length(const CompilationResult* result) {
    return result->text.size() + result->words.size() * sizeof(uint32_t);
}
KILN_API const char* shaderc_result_get_bytes(const CompilationResult* result) {
    return result->words.empty() ? result->text.c_str() : reinterpret_cast<const char*>(result->words.data());
}

KILN_API void shaderc_get_spv_version(unsigned* version, unsigned* revision) {
    *version = static_cast<unsigned>(SpirvVersion::V1_6);
    *revision = 1;
}

KILN_API bool shaderc_parse_version_profile(const char* text, int* version, int* profile) {
    const std::optional<GlslVersionName> parsed = parseGlslVersion(viewOf(text));
    if (parsed) {
        *version = parsed->number;
        *profile = static_cast<int>(parsed->profile);
    }
    return parsed.has_value();
}

} // extern "C"

} // namespace kiln::shaderc
