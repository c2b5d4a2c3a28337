// glslang's program object: linking, and the generation of each stage's module.
#include "Compatible/GlslangShader.h"
#include "Core/CBoundary.h"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace kiln::glslang {

class Program : IncludeResolver {
public:
    bool link(unsigned messageBits) {
        messageBits_ = messageBits;
        Result result = build({});
        log = shaders.empty() ? "" : shaders[0]->formatLog(result);
        tree = std::move(result.linkedTree);
        return static_cast<bool>(result);
    }

    void generate(Stage stage, SpirvOptions wanted) {
        // An optimizer that is given no goal does nothing, so the modules made while linking will do.
        wanted.disableOptimizer |= !wanted.optimizeSize && !wanted.optimizePerformance;
        words.clear();
        messages.clear();
        if (wanted != builtWith_) {
            if (const Result result = build(wanted); !result)
                messages = formatDiagnostics(result.diagnostics, {DiagnosticFormat::Glslang});
        }
        const auto module = std::ranges::find(modules_, stage, &Module::stage);
        if (module != modules_.end()) {
            words = module->words;
            messages = module->assembly;
        } else if (messages.empty()) {
            messages = "error: the program has no linked shader of that stage with a SPIR-V target\n";
        }
    }

    void setSourceFile(Stage stage, std::string_view path) {
        for (Shader* shader : shaders) {
            if (shader->stage == stage)
                shader->path = path;
        }
        builtWith_.reset();
    }

    std::vector<Shader*> shaders;
    std::vector<uint32_t> words;
    std::string log, tree, messages;

private:
    Options optionsFor(std::span<Shader* const> group, const SpirvOptions& wanted) const {
        Options options = group[0]->options;
        BindingOptions& bindings = options.bindings;
        for (const Shader* other : group.subspan(1)) {
            std::ranges::copy(other->options.bindings.shifts, std::back_inserter(bindings.shifts));
            std::ranges::copy(other->options.bindings.registers, std::back_inserter(bindings.registers));
            std::ranges::copy(other->options.bindings.defaultSets, std::back_inserter(bindings.defaultSets));
            bindings.autoBind |= other->options.bindings.autoBind;
            bindings.autoLocations |= other->options.bindings.autoLocations;
        }
        applyMessageBits(messageBits_, options);
        options.link.enabled = true;
        options.link.compileOnly = wanted.compileOnly;
        options.debug.lines = wanted.debugInfo;
        options.debug.stripNames = wanted.stripDebugInfo;
        options.debug.nonSemantic = wanted.nonSemanticInfo;
        options.debug.nonSemanticSource = wanted.nonSemanticSource;
        options.outputs.assembly = wanted.disassemble;
        options.outputs.validate = wanted.validate;
        if (!wanted.disableOptimizer)
            options.optimizer.level = wanted.optimizeSize ? Optimization::Size : Optimization::Performance;
        return options;
    }

    Result compileGroup(std::span<Shader* const> group, const SpirvOptions& wanted) {
        Options options = optionsFor(group, wanted);
        std::vector<Source> sources;
        for (const Shader* shader : group)
            sources.push_back(shader->source());
        // One compilation has one preamble, so different ones are first folded into their texts.
        std::vector<std::string> texts(group.size());
        const auto preambleOf = [](const Shader* shader) -> const std::string& {
            return shader->options.preprocessor.preamble;
        };
        if (std::ranges::adjacent_find(group, std::ranges::not_equal_to(), preambleOf) != group.end()) {
            options.preprocessor.preamble.clear();
            for (size_t i = 0; i < group.size(); ++i)
                sources[i].bytes = texts[i] =
                    compiler_.preprocess(sources[i], group[i]->options, group[i]).preprocessed;
        }
        return compiler_.compile(sources, options, this);
    }

    /// Links all stages together, unless they differ in an option that one compilation has only once.
    Result build(const SpirvOptions& wanted) {
        const auto singleOptions = [](const Shader* shader) {
            return std::tie(shader->options.entryPoint, shader->options.sourceEntryPoint, shader->options.code.invertY);
        };
        const bool isOneGroup =
            std::ranges::adjacent_find(shaders, std::ranges::not_equal_to(), singleOptions) == shaders.end();
        std::ranges::stable_sort(shaders, {}, &Shader::stage);

        Result whole;
        modules_.clear();
        builtWith_ = wanted;
        for (auto first = shaders.begin(); first != shaders.end() && whole;) {
            const auto last =
                isOneGroup ? shaders.end() : std::ranges::upper_bound(shaders, (*first)->stage, {}, &Shader::stage);
            Result part = compileGroup({first, last}, wanted);
            whole.status = part.status;
            whole.linkedTree += part.linkedTree;
            std::ranges::move(part.diagnostics, std::back_inserter(whole.diagnostics));
            std::ranges::move(part.modules, std::back_inserter(modules_));
            first = last;
        }
        return whole;
    }

    /// A program's shaders are taken to mean the same file by the same name.
    IncludedFile resolve(const IncludeRequest& request) override {
        for (Shader* shader : shaders) {
            if (IncludedFile file = shader->resolve(request); file.found)
                return file;
        }
        return {};
    }

    Compiler compiler_;
    unsigned messageBits_ = 0;
    std::optional<SpirvOptions> builtWith_;
    std::vector<Module> modules_;
};

/// Bindings and locations are assigned while linking, so mappers and resolvers hold nothing.
struct Placeholder {};

extern "C" {

KILN_API Program* glslang_program_create() {
    return noThrow([] { return new Program; });
}
KILN_API void glslang_program_delete(Program* program) { delete program; }
KILN_API void glslang_program_add_shader(Program* program, Shader* shader) {
    noThrow([&] { program->shaders.push_back(shader); });
}
KILN_API int glslang_program_link(Program* program, unsigned messages) {
    return noThrow([&] { return program->link(messages); });
}
KILN_API const char* glslang_program_get_info_log(Program* program) { return program->log.c_str(); }
KILN_API const char* glslang_program_get_info_debug_log(Program* program) { return program->tree.c_str(); }

/// Debug information always has the text that was compiled.
KILN_API void glslang_program_add_source_text(Program*, unsigned, const char*, size_t) {}
KILN_API void glslang_program_set_source_file(Program* program, unsigned stage, const char* path) {
    if (stage < std::size(stages))
        noThrow([&] { program->setSourceFile(stages[stage], viewOf(path)); });
}

KILN_API int glslang_program_map_io(Program*) { return 1; }
KILN_API int glslang_program_map_io_with_resolver_and_mapper(Program*, Placeholder*, Placeholder*) { return 1; }
KILN_API Placeholder* glslang_glsl_mapper_create() {
    return noThrow([] { return new Placeholder; });
}
KILN_API Placeholder* glslang_glsl_resolver_create(Program*, unsigned) { return glslang_glsl_mapper_create(); }
KILN_API void glslang_glsl_mapper_delete(Placeholder* mapper) { delete mapper; }
KILN_API void glslang_glsl_resolver_delete(Placeholder* resolver) { delete resolver; }

KILN_API void glslang_program_SPIRV_generate_with_options(Program* program, unsigned stage,
                                                          const SpirvOptions* options) {
    noThrow([&] {
        program->generate(stage < std::size(stages) ? stages[stage] : Stage::Library,
                          options ? *options : SpirvOptions());
    });
}
KILN_API void glslang_program_SPIRV_generate(Program* program, unsigned stage) {
    glslang_program_SPIRV_generate_with_options(program, stage, nullptr);
}
KILN_API size_t glslang_program_SPIRV_get_size(Program* program) { return program->words.size(); }
KILN_API void glslang_program_SPIRV_get(Program* program, uint32_t* words) { std::ranges::copy(program->words, words); }
KILN_API uint32_t* glslang_program_SPIRV_get_ptr(Program* program) { return program->words.data(); }
KILN_API const char* glslang_program_SPIRV_get_messages(Program* program) {
    return program->messages.empty() ? nullptr : program->messages.c_str();
}

} // extern "C"

} // namespace kiln::glslang
