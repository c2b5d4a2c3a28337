// The flags of shaderc's glslc.
#include "CommandLine/Actions.h"

#include <kiln/dialects.hpp>
#include <kiln/files.hpp>

namespace kiln::cli {
namespace {

using enum Form;
using enum ResourceClass;

void setTargetEnvironment(Parser& p) {
    if (p.value() == "opengl" || p.value() == "opengl4.5")
        p.options.target = {Client::OpenGL};
    else if (!setVulkanTarget(p, p.value() == "vulkan" ? "vulkan1.0" : p.value()))
        p.reject(p.value(), "vulkan, vulkan1.0 to vulkan1.4, opengl or opengl4.5");
}

void setTargetSpirv(Parser& p) {
    if (!setSpirvVersion(p, "spv"))
        p.reject(p.value(), "spv1.0 to spv1.6");
}

void setLanguage(Parser& p) {
    p.request.language = p.choice<Language>(p.value(), {{"glsl", Language::Glsl}, {"hlsl", Language::Hlsl}});
}

void setFormat(Parser& p) {
    p.request.outputKind = p.choice<OutputKind>(
        p.value(), {{"bin", OutputKind::Binary}, {"c", OutputKind::CInitializer}, {"num", OutputKind::Numbers}});
}

void emitAssembly(Parser& p) { p.request.wantsAssembly = p.request.compileSeparately = true; }

void listDependencies(Parser& p) {
    p.request.dependenciesOnly = p.request.preprocessOnly = p.options.warnings.suppress = true;
}

constexpr Flag flags[] = {
    {"--target-env=", Joined, "<target>", "vulkan1.0 (the default) to vulkan1.4, or opengl.", setTargetEnvironment},
    {"--target-spv=", Joined, "<version>", "spv1.0 to spv1.6.", setTargetSpirv},
    {"-fshader-stage=", Joined, "<stage>", "The stage of the inputs that follow.", setStage},
    {"-x", JoinedOrSeparate, "glsl|hlsl", "The language of the inputs that follow.", setLanguage},
    {"-fentry-point=", Joined, "<name>", "The entry point of the HLSL inputs that follow.",
     [](Parser& p) { p.request.entryPoint = p.value(); }},
    {"-std=", Joined, "<version>", "Replace the source's #version.", forceGlslVersion},
    {"-D", JoinedOrSeparate, "<name>[=<value>]", "Define a macro, as empty if no value is given.",
     [](Parser& p) { defineMacro(p, ""); }},

    {"-o", JoinedOrSeparate, "<file>", "The output; `-` is standard output. The default is a.spv.", setOutputPath},
    {"-c", Plain, "", "Compile each input to a file of its own, named after it.",
     [](Parser& p) { p.request.compileSeparately = true; }},
    {"-S", Plain, "", "The same, as SPIR-V assembly.", emitAssembly},
    {"-E", Plain, "", "Only preprocess.", [](Parser& p) { p.request.preprocessOnly = true; }},
    {"-mfmt=", Joined, "bin|c|num", "Write binary words, a C initializer or numbers with commas.", setFormat},
    {"-M -MM", Plain, "", "Only list the dependencies.", listDependencies},
    {"-MD", Plain, "", "Also write the dependencies, to <output>.d.", [](Parser& p) { p.request.wantsDepfile = true; }},
    {"-MF", Separate, "<file>", "Write the dependencies to this file.",
     [](Parser& p) { p.request.depfile = p.value(); }},
    {"-MT", Separate, "<target>", "The target of the dependency rule.",
     [](Parser& p) { p.request.depfileTarget = p.value(); }},

    {"-O", Plain, "", "Optimize for speed, and strip names unless -g is given.",
     [](Parser& p) { p.options.optimizer.level = Optimization::Performance; }},
    {"-Os", Plain, "", "The same, for size.", [](Parser& p) { p.options.optimizer.level = Optimization::Size; }},
    {"-O0", Plain, "", "Don't optimize.", [](Parser& p) { p.options.optimizer.level = Optimization::None; }},
    {"-g", Plain, "", "Add lines and the source text.", [](Parser& p) { p.options.debug.lines = true; }},
    {"-fpreserve-bindings", Plain, "", "Keep unused resources when optimizing.",
     [](Parser& p) { p.options.optimizer.preserveBindings = true; }},
    {"-fmax-id-bound=", Joined, "<bound>", "No effect: it bounds glslc's optimizer.", noEffect},
    {"-finvert-y", Plain, "", "Negate the position's y.", [](Parser& p) { p.options.code.invertY = true; }},
    {"-fnan-clamp", Plain, "", "min, max and clamp prefer the operand that is not NaN.",
     [](Parser& p) { p.options.code.nanClamp = true; }},

    {"-flimit=", Joined, "<settings>", "Set limits, as pairs of name and value.",
     [](Parser& p) { applyLimits(p, p.value()); }},
    {"-flimit-file", Separate, "<file>", "Set limits from a file.",
     [](Parser& p) { applyLimits(p, p.readFlagFile(p.value())); }},
    {"--show-limits", Plain, "", "Print the default limits.",
     [](Parser& p) { p.job.answer += printLimits(glslcDefaults().glsl.limits); }},

    {"-fhlsl-16bit-types", Plain, "", "Give half and the min16 types 16 bits.",
     [](Parser& p) { p.options.hlsl.enable16BitTypes = true; }},
    {"-fhlsl-functionality1 -fhlsl_functionality1", Plain, "", "Decorate semantics and counter buffers.",
     [](Parser& p) { p.options.hlsl.semanticDecorations = true; }},
    {"-fhlsl-iomap", Plain, "", "Choose shifts by register letter.",
     [](Parser& p) { p.options.bindings.hlslIoMapping = true; }},
    {"-fhlsl-offsets", Plain, "", "Pack GLSL's blocks by HLSL's rules.",
     [](Parser& p) { p.options.glsl.hlslOffsets = true; }},

    {"-fauto-bind-uniforms", Plain, "", "Assign missing bindings.",
     [](Parser& p) { p.options.bindings.autoBind = true; }},
    {"-fauto-map-locations", Plain, "", "Assign missing locations.",
     [](Parser& p) { p.options.bindings.autoLocations = true; }},
    {"-fauto-combined-image-sampler", Plain, "", "Make textures combined image samplers, and drop samplers.",
     [](Parser& p) { p.options.bindings.combineTexturesAndSamplers = true; }},
    {"-fresource-set-binding", Plain, "[stage] (<register> <set> <binding>)...",
     "The sets and bindings of HLSL registers.", bindResources},
    {"-fsampler-binding-base", Plain, "[stage] <base>", "Shift the bindings of samplers.", shiftBindings<Sampler>},
    {"-ftexture-binding-base", Plain, "[stage] <base>", "Shift those of textures.", shiftBindings<Texture>},
    {"-fimage-binding-base", Plain, "[stage] <base>", "Shift those of images.", shiftBindings<Image>},
    {"-fubo-binding-base -fcbuffer-binding-base", Plain, "[stage] <base>", "Shift those of uniform buffers.",
     shiftBindings<UniformBuffer>},
    {"-fssbo-binding-base", Plain, "[stage] <base>", "Shift those of storage buffers.", shiftBindings<StorageBuffer>},
    {"-fuav-binding-base", Plain, "[stage] <base>", "Shift those of unordered access views.", shiftBindings<Uav>},
};

void addInput(Parser& p, std::string_view path) {
    Input input = inputFromName(path);
    input.language = p.request.language.value_or(input.language);
    input.stagePragmaWins = !p.request.stage;
    if (p.request.stage)
        input.stage = p.request.stage;
    if (input.language == Language::Hlsl)
        input.entryPoint = p.request.entryPoint;
    p.request.inputs.push_back(std::move(input));
}

/// In the working directory: "a.vert" gives "a.vert.spv", and "a.glsl" gives "a.spv".
std::string separateOutputName(std::string_view path, OutputKind kind) {
    std::string_view name = path.substr(fileNameOffset(path));
    if (const std::string_view suffix = suffixOf(name); !suffix.empty() && !stageFromSuffix(suffix))
        name.remove_suffix(suffix.size() + 1);
    return std::string(name) + (kind == OutputKind::Assembly ? ".spvasm" : ".spv");
}

Step planStep(const Request& request, const Input& input) {
    Step step{{input}, request.preprocessOnly};
    const std::string ownName = separateOutputName(input.path, request.outputKind);
    const std::string& named = request.outputPath;
    if (request.dependenciesOnly)
        step.depfile = named.empty() ? standardStream : named;
    else if (request.preprocessOnly)
        step.outputs.push_back({OutputKind::Preprocessed, named.empty() ? std::string(standardStream) : named});
    else
        step.outputs.push_back({request.outputKind, !named.empty()              ? named
                                                    : request.compileSeparately ? ownName
                                                                                : "a.spv"});

    if (request.wantsDepfile)
        step.depfile = (named.empty() ? ownName : named) + ".d";
    step.depfileTarget = named.empty() || request.dependenciesOnly ? ownName : named;
    return step;
}

void plan(Parser& p) {
    Request& request = p.request;
    if (request.wantsAssembly && std::exchange(request.outputKind, OutputKind::Assembly) != OutputKind::Binary)
        throw FlagError{"-S and -mfmt can't be used together"};
    if (request.inputs.size() > 1) {
        if (!request.compileSeparately && !request.preprocessOnly)
            throw FlagError{"glslc does not link several inputs; use -c to compile each of them"};
        if (!request.outputPath.empty() || !request.depfile.empty() || !request.extraOutputs.empty())
            throw FlagError{"several inputs can't share one named output"};
    }
    if (request.dependenciesOnly && request.wantsDepfile)
        throw FlagError{"-M and -MD can't be used together"};

    Options& options = p.options;
    options.debug.stripNames =
        options.optimizer.level != Optimization::None && !options.debug.lines && !options.debug.nonSemantic;
    recordProcesses(options);
    for (const Input& input : request.inputs)
        addStep(p, planStep(request, input));
}

constexpr std::string_view examples = R"(Kiln compiles GLSL and HLSL to SPIR-V. These are glslc's flags.

  kiln --driver=glslc blur.frag -o blur.spv
  kiln --driver=glslc -O --target-env=vulkan1.3 -DTAPS=9 -MD -c blur.frag sky.vert
  kiln --driver=glslc -fshader-stage=frag -fentry-point=PSMain blur.hlsl -o blur.spv
)";

} // namespace

constexpr Dialect glslcDialect = {.name = "glslc",
                                  .flags = flags,
                                  .defaults = glslcDefaults,
                                  .addInput = addInput,
                                  .plan = plan,
                                  .examples = examples};

} // namespace kiln::cli
