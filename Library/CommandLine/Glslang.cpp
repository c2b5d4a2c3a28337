// glslang's flags, which are also Kiln's default dialect.
#include "CommandLine/Actions.h"

#include <kiln/dialects.hpp>

#include <algorithm>

namespace kiln::cli {
namespace {

using enum Form;
using enum ResourceClass;

void setClient(Parser& p, Client client, std::string_view semanticsVersion) {
    p.options.target.client = client;
    if (!semanticsVersion.empty())
        p.options.target.semanticsVersion = static_cast<int>(p.number(semanticsVersion));
}

void useVulkan(Parser& p) { setClient(p, Client::Vulkan, p.value()); }

void useOpenGL(Parser& p) { setClient(p, Client::OpenGL, p.value()); }

void setNamedClient(Parser& p) {
    p.options.target.client =
        p.choice<Client>(p.value(), {{"vulkan100", Client::Vulkan}, {"opengl100", Client::OpenGL}});
}

void setTargetEnvironment(Parser& p) {
    if (p.value() == "opengl")
        p.options.target.client = Client::OpenGL;
    else if (!setVulkanTarget(p, p.value()) && !setSpirvVersion(p, "spirv"))
        p.reject(p.value(), "vulkan1.0 to vulkan1.4, opengl, or spirv1.0 to spirv1.6");
}

void define(Parser& p) { defineMacro(p, ""); }

void addPreamble(Parser& p) { p.options.preprocessor.preamble += p.value() + '\n'; }

void setUniformLocation(Parser& p) {
    const size_t colon = p.value().rfind(':');
    if (colon == std::string::npos)
        p.reject(p.value(), "NAME:LOCATION");
    p.options.bindings.uniformLocations.push_back(
        {p.value().substr(0, colon), static_cast<int32_t>(p.number(p.value().substr(colon + 1)))});
}

void setDefaultUniformBlock(Parser& p) {
    RelaxedVulkanOptions& relaxed = p.options.glsl.relaxedVulkan;
    relaxed.uniformBlockName = p.value();
    relaxed.uniformBlockSet = p.nextNumber();
    relaxed.uniformBlockBinding = p.nextNumber();
}

void setAtomicCounterBlock(Parser& p) {
    p.options.glsl.relaxedVulkan.atomicCounterBlockName = p.value();
    p.options.glsl.relaxedVulkan.atomicCounterBlockSet = p.nextNumber();
}

void setBlockBacking(Parser& p) {
    const auto storage = p.choice<BlockStorage>(p.next(), {{"uniform", BlockStorage::Uniform},
                                                           {"buffer", BlockStorage::Buffer},
                                                           {"push_constant", BlockStorage::PushConstant}});
    p.options.glsl.relaxedVulkan.blockStorage.push_back({p.value(), storage});
}

void disableOptimizer(Parser& p) {
    p.options.optimizer.level = Optimization::None;
    p.options.optimizer.legalize = false;
}

void printListing(Parser& p) {
    p.request.wantsSpirv = true;
    p.request.extraOutputs.push_back({OutputKind::Listing, std::string(standardStream)});
}

/// Build scripts read glslang's version to see what it can do, so under its name Kiln gives the one that it matches.
constexpr std::string_view matchedVersion = "11:16.6.0";

void showVersions(Parser& p) {
    if (p.standsIn)
        p.job.answer.append("Glslang Version: ").append(matchedVersion).append("\n");
    showVersion(p);
}

constexpr Flag flags[] = {
    {"-V", Plain, "", "Make SPIR-V for Vulkan. `-o` alone implies it.", useVulkan},
    {"-V", Joined, "<version>", "The same, with this value for the macro VULKAN.", useVulkan},
    {"-G", Plain, "", "Make SPIR-V for OpenGL.", useOpenGL},
    {"-G", Joined, "<version>", "The same, with this value for the macro GL_SPIRV.", useOpenGL},
    {"--client", Separate, "vulkan100|opengl100", "The same as -V100 or -G100.", setNamedClient},
    {"--target-env", Separate, "<target>", "vulkan1.0 to vulkan1.4 or opengl; and spirv1.0 to spirv1.6.",
     setTargetEnvironment},
    {"-S", Separate, "<stage>", "The stage, if the file's suffix does not give it.", setStage},
    {"-D", Plain, "", "The input is HLSL.", [](Parser& p) { p.request.language = Language::Hlsl; }},
    {"-e --entry-point", Separate, "<name>", "The entry point.", [](Parser& p) { p.options.entryPoint = p.value(); }},
    {"--source-entrypoint --sep", Separate, "<name>", "The function that becomes the entry point named by -e.",
     [](Parser& p) { p.options.sourceEntryPoint = p.value(); }},
    {"--stdin", Plain, "", "Read the source from standard input; needs -S.",
     [](Parser& p) { p.request.inputs.push_back({std::string(standardStream)}); }},

    {"-D", Joined, "<name>[=<value>]", "Define a macro, as empty if no value is given.", define},
    {"--define-macro --d", Separate, "<name>[=<value>]", "The same.", define},
    {"--undef-macro --u", Separate, "<name>", "Undefine a macro.", undefineMacro},
    {"-P", Joined, "<text>", "Insert text after #version.", addPreamble},
    {"--preamble-text --p", Separate, "<text>", "The same.", addPreamble},
    {"-E", Plain, "", "Only preprocess.", [](Parser& p) { p.request.preprocessOnly = true; }},

    {"-o", Separate, "<file>", "The output; `-` is standard output. The default is <stage>.spv.", setOutputPath},
    {"-x", Plain, "", "Write the words as hexadecimal text.",
     [](Parser& p) { p.request.outputKind = OutputKind::Numbers; }},
    {"--variable-name --vn", Separate, "<name>", "Write a C header that defines this uint32_t array.", setVariableName},
    {"-H", Plain, "", "Print a listing of the module; implies -V.", printListing},
    {"-i", Plain, "", "Print the typed tree.", [](Parser& p) { p.options.outputs.tree = true; }},
    {"-q", Plain, "", "Print the active uniforms, blocks, inputs and outputs; needs linking.",
     [](Parser& p) { p.options.outputs.reflectionQuery = true; }},
    {"--reflect-all-block-variables", Plain, "", "-q lists inactive block members too.",
     [](Parser& p) { p.options.outputs.query.allBlockVariables = true; }},
    {"--reflect-basic-array-suffix", Plain, "", "-q ends arrays of basic types with [0].",
     [](Parser& p) { p.options.outputs.query.basicArraySuffix = true; }},
    {"--reflect-intermediate-io", Plain, "", "-q lists the first stage's inputs and the last one's outputs.",
     [](Parser& p) { p.options.outputs.query.intermediateIo = true; }},
    {"--reflect-separate-buffers", Plain, "", "-q lists buffers apart from uniforms.",
     [](Parser& p) { p.options.outputs.query.separateBuffers = true; }},
    {"--reflect-strict-array-suffix", Plain, "", "-q follows OpenGL's rules for arrays in buffers.",
     [](Parser& p) { p.options.outputs.query.strictArraySuffix = true; }},
    {"--reflect-unwrap-io-blocks", Plain, "", "-q lists the members of input and output blocks.",
     [](Parser& p) { p.options.outputs.query.unwrapIoBlocks = true; }},
    {"-c", Plain, "", "Print the default limits, as a .conf file to edit and pass as an input.",
     [](Parser& p) { p.job.answer += printLimits({}); }},

    {"-l", Plain, "", "Link the inputs.", [](Parser& p) { p.options.link.enabled = true; }},
    {"--no-link", Plain, "", "Need no entry point, and export every function.",
     [](Parser& p) { p.options.link.compileOnly = true; }},
    {"--keep-uncalled --ku", Plain, "", "Keep functions that are never called.",
     [](Parser& p) { p.options.link.keepUncalled = true; }},
    {"--validate-io", Plain, "", "Check that each stage's inputs are written by the stage before it.",
     [](Parser& p) { p.options.link.validateInterfaces = true; }},
    {"--lto", Plain, "", "Drop outputs that the next stage does not read.",
     [](Parser& p) { p.options.link.trimInterfaces = true; }},

    {"-O", Plain, "", "Optimize for speed.", [](Parser& p) { p.options.optimizer.level = Optimization::Performance; }},
    {"-Os", Plain, "", "Optimize for size.", [](Parser& p) { p.options.optimizer.level = Optimization::Size; }},
    {"-Od", Plain, "", "Neither optimize nor legalize; HLSL may give invalid SPIR-V.", disableOptimizer},
    {"-g", Plain, "", "Add lines and the source text.", [](Parser& p) { p.options.debug.lines = true; }},
    {"-g0", Plain, "", "Strip names and debug information.", [](Parser& p) { p.options.debug.stripNames = true; }},
    {"--invert-y --iy", Plain, "", "Negate the position's y.", [](Parser& p) { p.options.code.invertY = true; }},
    {"--nan-clamp", Plain, "", "min, max and clamp prefer the operand that is not NaN.",
     [](Parser& p) { p.options.code.nanClamp = true; }},
    {"--no-storage-format --nsf", Plain, "", "Give images the format Unknown.",
     [](Parser& p) { p.options.code.unknownImageFormat = true; }},
    {"--discard-is-terminate", Plain, "", "discard ends the invocation rather than demoting it.",
     [](Parser& p) { p.options.code.discardIsTerminate = true; }},

    {"-d", Plain, "", "Without #version, assume 110 rather than ESSL 100.",
     [](Parser& p) { p.options.glsl.defaultVersion = 110; }},
    {"--glsl-version", Separate, "<version>", "Replace the source's #version.", forceGlslVersion},
    {"-r --relaxed-errors", Plain, "", "Make some GLSL errors warnings.",
     [](Parser& p) { p.options.glsl.relaxedErrors = true; }},
    {"--relax-set-binding-limits", Plain, "", "Allow larger set and binding numbers.",
     [](Parser& p) { p.options.glsl.relaxSetBindingLimits = true; }},
    {"--hlsl-offsets", Plain, "", "Pack blocks by HLSL's rules.", [](Parser& p) { p.options.glsl.hlslOffsets = true; }},
    {"-R", Plain, "", "For Vulkan, allow loose uniforms, atomic_uint, gl_VertexID and gl_InstanceID.",
     [](Parser& p) { p.options.glsl.relaxedVulkan.enabled = true; }},
    {"--set-default-uniform-block --sdub", Separate, "<name> <set> <binding>", "With -R, the block of loose uniforms.",
     setDefaultUniformBlock},
    {"--set-atomic-counter-block --sacb", Separate, "<name> <set>", "With -R, the blocks of atomic counters.",
     setAtomicCounterBlock},
    {"--set-block-backing --sbs", Separate, "<name> uniform|buffer|push_constant", "With -R, change a block's storage.",
     setBlockBacking},

    {"--hlsl-enable-16bit-types", Plain, "", "Give half and the min16 types 16 bits.",
     [](Parser& p) { p.options.hlsl.enable16BitTypes = true; }},
    {"--hlsl-dx9-compatible", Plain, "", "Accept Direct3D 9's samplers and semantics.",
     [](Parser& p) { p.options.hlsl.dx9Compatible = true; }},
    {"--hlsl-dx-position-w", Plain, "", "SV_Position.w is Direct3D's in pixel shaders.",
     [](Parser& p) { p.options.hlsl.dxPositionW = true; }},
    {"-fhlsl_functionality1", Plain, "", "Decorate semantics and counter buffers.",
     [](Parser& p) { p.options.hlsl.semanticDecorations = true; }},
    {"--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", Plain, "", "Choose shifts by register letter.",
     [](Parser& p) { p.options.bindings.hlslIoMapping = true; }},
    {"--flatten-uniform-arrays --flatten-uniform-array --fua", Plain, "",
     "In HLSL, split arrays of textures and samplers.",
     [](Parser& p) { p.options.bindings.flattenResourceArrays = true; }},
    {"--auto-sampled-textures", Plain, "", "Make textures combined image samplers, and drop samplers.",
     [](Parser& p) { p.options.bindings.combineTexturesAndSamplers = true; }},

    {"--auto-map-bindings --auto-map-binding --amb", Plain, "", "Assign missing bindings.",
     [](Parser& p) { p.options.bindings.autoBind = true; }},
    {"--auto-map-locations --aml", Plain, "", "Assign missing locations.",
     [](Parser& p) { p.options.bindings.autoLocations = true; }},
    {"--bindings-per-resource-type", Plain, "", "Number each kind of resource from 0.",
     [](Parser& p) { p.options.bindings.perResourceType = true; }},
    {"-u", Joined, "<name>:<location>", "With --aml, a uniform's location.", setUniformLocation},
    {"--uniform-base", Separate, "<location>", "With --aml, the first uniform location.",
     [](Parser& p) { p.options.bindings.uniformLocationBase = static_cast<int32_t>(p.number(p.value())); }},
    {"--resource-set-binding --resource-set-bindings --rsb", Plain,
     "[stage] <set> | [stage] (<name> <set> <binding>)...", "The set of all resources, or the set and binding of some.",
     bindResources},
    {"--shift-sampler-binding --shift-sampler-bindings --ssb", Plain, "[stage] (<base> [set])...",
     "Shift the bindings of samplers.", shiftBindings<Sampler>},
    {"--shift-texture-binding --shift-texture-bindings --stb", Plain, "[stage] (<base> [set])...",
     "Shift those of textures.", shiftBindings<Texture>},
    {"--shift-image-binding --shift-image-bindings --sib", Plain, "[stage] (<base> [set])...", "Shift those of images.",
     shiftBindings<Image>},
    {"--shift-ubo-binding --shift-ubo-bindings --sub --shift-cbuffer-binding --shift-cbuffer-bindings --scb", Plain,
     "[stage] (<base> [set])...", "Shift those of uniform buffers.", shiftBindings<UniformBuffer>},
    {"--shift-ssbo-binding --shift-ssbo-bindings --sbb", Plain, "[stage] (<base> [set])...",
     "Shift those of storage buffers.", shiftBindings<StorageBuffer>},
    {"--shift-uav-binding --shift-uav-bindings --suavb", Plain, "[stage] (<base> [set])...",
     "Shift those of unordered access views.", shiftBindings<Uav>},
    {"--shift-combined-sampler-binding --shift-combined-sampler-bindings --scsb", Plain, "[stage] (<base> [set])...",
     "Shift those of combined image samplers.", shiftBindings<CombinedSampler>},
    {"--shift-as-binding --shift-as-bindings --sab", Plain, "[stage] (<base> [set])...",
     "Shift those of acceleration structures.", shiftBindings<AccelerationStructure>},

    {"-C", Plain, "", "Report any number of errors.", [](Parser& p) { p.options.warnings.errorLimit = 0; }},
    {"--suppress-warnings", Plain, "", "Show no warnings.", [](Parser& p) { p.options.warnings.suppress = true; }},
    {"-s", Plain, "", "Show no errors or warnings.", [](Parser& p) { p.job.messages.silent = true; }},
    {"--quiet", Plain, "", "Don't print the inputs' names.", [](Parser& p) { p.request.quiet = true; }},
    {"--absolute-path", Plain, "", "Messages give absolute paths.",
     [](Parser& p) { p.job.messages.absolutePaths = true; }},
    {"--error-column", Plain, "", "Messages in glslang's format give columns.",
     [](Parser& p) { p.job.messages.style.glslangColumns = true; }},
    {"-v --version", Plain, "", "Show Kiln's version; under glslang's name, also the glslang that it matches.",
     showVersions},
    {"-dumpversion -dumpfullversion", Plain, "", "Show the bare version number.",
     [](Parser& p) { p.job.answer.append(p.standsIn ? matchedVersion : version()).append("\n"); }},
    {"--enhanced-msgs", Plain, "", "No effect: messages always spell types as the source does.", noEffect},
    {"-t", Plain, "", "No effect: --batch uses threads.", noEffect},
    {"--reflect-all-io-variables --reflect-shared-std140-ubo --reflect-shared-std140-ssbo", Plain, "",
     "-q lists only active variables and blocks; --reflect lists all", nullptr},
    {"-m", Plain, "", "it runs glslang's own test for memory leaks", nullptr},
    {"--dump-builtin-symbols", Plain, "", "Kiln has no table of builtin symbols; it expands each builtin on first use",
     nullptr},
};

void addInput(Parser& p, std::string_view path) {
    if (suffixOf(path) == "conf")
        applyLimits(p, p.readFlagFile(std::string(path)));
    else
        p.request.inputs.push_back(inputFromName(path));
}

void settleInputs(Request& request) {
    for (Input& input : request.inputs) {
        input.language = request.language.value_or(input.language);
        if (request.stage)
            input.stage = request.stage;
        if (!input.stage && !input.isAssembly && !request.preprocessOnly)
            throw FlagError{"can't tell the stage of '" + input.path +
                            "'; give it with -S, or use a suffix such as .frag"};
        if (input.isAssembly && request.inputs.size() > 1)
            throw FlagError{"assembly can't be linked with other inputs"};
    }
}

Output moduleOutput(const Request& request) {
    if (!request.variableName.empty())
        return {OutputKind::CHeader, request.outputPath, request.variableName};
    return {request.outputKind, request.outputPath};
}

void plan(Parser& p) {
    Request& request = p.request;
    Options& options = p.options;
    settleInputs(request);

    // HLSL and assembly have no meaning but as SPIR-V.
    const bool onlyForSpirv = std::ranges::any_of(
        request.inputs, [](const Input& input) { return input.isAssembly || input.language == Language::Hlsl; });
    const bool writesModule = options.target.isSpirv() || request.wantsSpirv || request.spirvVersion ||
                              (!request.outputPath.empty() && !request.preprocessOnly);
    if (!options.target.isSpirv() && (writesModule || onlyForSpirv || !request.extraOutputs.empty()))
        options.target.client = Client::Vulkan;
    if (options.glsl.relaxedVulkan.enabled && !options.target.isVulkan())
        throw FlagError{"-R needs a Vulkan target"};
    if (options.link.enabled && request.preprocessOnly)
        throw FlagError{"-E can't be used with -l"};
    options.link.enabled |= options.target.isSpirv() && !request.preprocessOnly;
    if (options.outputs.reflectionQuery && !options.link.enabled)
        throw FlagError{"-q needs -l"};
    recordProcesses(options);

    MessageOptions& messages = p.job.messages;
    const bool likeGlslang = messages.style.format == DiagnosticFormat::Glslang && !request.preprocessOnly;
    messages.echoFileNames = (likeGlslang || options.outputs.tree || request.wantsSpirv) && !request.quiet;
    messages.toStandardOutput = likeGlslang && !options.link.enabled;

    if (options.link.enabled) {
        addStep(p, {request.inputs, false, writesModule ? std::vector{moduleOutput(request)} : std::vector<Output>()});
        return;
    }
    if (request.inputs.size() > 1 && !request.outputPath.empty())
        throw FlagError{"-E with -o takes one input"};
    for (const Input& input : request.inputs) {
        Step step{{input}, request.preprocessOnly};
        if (request.preprocessOnly)
            step.outputs.push_back({OutputKind::Preprocessed, request.outputPath.empty() ? "-" : request.outputPath});
        addStep(p, std::move(step));
    }
}

constexpr std::string_view examples = R"(Kiln compiles GLSL and HLSL to SPIR-V.

  kiln blur.frag -o blur.spv
  kiln -O --target-env vulkan1.3 -DTAPS=9 -Iinclude blur.frag -o blur.spv
  kiln -S frag -e PSMain blur.hlsl -o blur.spv
  kiln --driver=dxc -spirv -T ps_6_6 -E PSMain blur.hlsl -Fo blur.spv
  kiln blur.frag                only check it, by OpenGL's rules

  -V, -G                        make SPIR-V for Vulkan or OpenGL
  --target-env <target>         vulkan1.0 to vulkan1.4, opengl, spirv1.0 to spirv1.6
  -S <stage>, -e <name>         the stage and the entry point
  -D<name>[=<value>], -I<dir>   define a macro; search a folder for includes
  -O, -Os, -g, -gVS             optimize; add debug information
  -E, -i, -H, --spirv-dis       print the preprocessed text, tree, listing or assembly
  --vn <name>                   write a C header instead of a binary
)";

} // namespace

constexpr Dialect glslangDialect = {.name = "glslang",
                                    .flags = flags,
                                    .defaults = glslangDefaults,
                                    .addInput = addInput,
                                    .plan = plan,
                                    .examples = examples,
                                    .currentFolder = "./",
                                    .longFlagsIgnoreCase = true,
                                    .compileErrorStatus = 2,
                                    .linkErrorStatus = 3};

} // namespace kiln::cli
