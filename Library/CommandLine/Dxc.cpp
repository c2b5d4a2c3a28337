// DXC's flags, as far as they concern SPIR-V.
#include "CommandLine/Actions.h"

#include <kiln/dialects.hpp>

#include <algorithm>

namespace kiln::cli {
namespace {

using enum Form;

constexpr uint8_t newestShaderModel6 = 10;

void setProfile(Parser& p) {
    constexpr std::pair<std::string_view, Stage> stages[] = {
        {"vs", Stage::Vertex},   {"hs", Stage::TessControl}, {"ds", Stage::TessEvaluation},
        {"gs", Stage::Geometry}, {"ps", Stage::Fragment},    {"cs", Stage::Compute},
        {"as", Stage::Task},     {"ms", Stage::Mesh},        {"lib", Stage::Library}};
    std::string text = p.value();
    std::ranges::replace(text, '_', ' ');
    const std::vector<std::string> parts = splitWords(text);
    const auto* stage =
        std::ranges::find_if(stages, [&](const auto& each) { return parts.size() == 3 && each.first == parts[0]; });
    if (stage == std::end(stages))
        p.reject(p.value(), "a profile such as vs_6_0, ps_6_6 or lib_6_3");
    const uint32_t major = p.number(parts[1]);
    const uint32_t minor = parts[2] == "x" ? newestShaderModel6 : p.number(parts[2]);
    if (major < 4 || major > 6 || minor > (major == 6 ? newestShaderModel6 : 1))
        p.reject(p.value(), "a shader model from 4_0 to 6_10");
    p.request.stage = stage->second;
    // DXC promotes older models to 6.0.
    p.options.hlsl.shaderModel = {6, static_cast<uint8_t>(major == 6 ? minor : 0)};
}

void setLanguageVersion(Parser& p) {
    p.options.hlsl.version = p.choice<int>(
        p.value(), {{"2016", 2016}, {"2017", 2017}, {"2018", 2018}, {"2021", 2021}, {"202x", hlslVersion202x}});
}

void setTargetEnvironment(Parser& p) {
    if (p.value() == "vulkan1.1spirv1.4")
        p.options.target = {Client::Vulkan, VulkanVersion::V1_1, SpirvVersion::V1_4};
    else if (p.value() == "universal1.5")
        p.options.target = {.vulkan = VulkanVersion::V1_2, .spirv = SpirvVersion::V1_5, .universal = true};
    else if (!setVulkanTarget(p, p.value()))
        p.reject(p.value(), "vulkan1.0 to vulkan1.4, vulkan1.1spirv1.4 or universal1.5");
}

template <ResourceClass resource>
void shiftRegisters(Parser& p) {
    BindingShift shift{resource, static_cast<int32_t>(p.number(p.value()))};
    if (const std::string& space = p.next(); space != "all")
        shift.set = p.number(space);
    p.options.bindings.shifts.push_back(shift);
}

/// DXC gives the binding before the set.
DescriptorSlot readSlot(Parser& p, std::string_view binding) {
    DescriptorSlot slot;
    slot.binding = p.number(binding);
    slot.set = p.nextNumber();
    return slot;
}

void bindRegister(Parser& p) {
    const std::string name = lowerCase(p.value());
    if (name.size() < 2 || name.find_first_of("bstu") != 0 ||
        name.find_first_not_of("0123456789", 1) != std::string::npos)
        p.reject(p.value(), "a register such as t4");
    p.options.bindings.registers.push_back({name, p.nextNumber(), readSlot(p, p.next())});
}

template <HlslBufferLayout layout>
void setBufferLayout(Parser& p) {
    HlslBufferLayout& current = p.options.hlsl.bufferLayout;
    if (current != HlslBufferLayout::Default && current != layout)
        throw FlagError{"only one of -fvk-use-dx-layout, -fvk-use-gl-layout and -fvk-use-scalar-layout can be given"};
    current = layout;
}

void setDebugInformation(Parser& p) {
    enum Level : uint8_t { Lines, NonSemantic, WithSource };
    const auto level = p.choice<Level>(p.value(), {{"file", Lines},
                                                   {"source", Lines},
                                                   {"line", Lines},
                                                   {"tool", Lines},
                                                   {"vulkan", NonSemantic},
                                                   {"vulkan-with-source", WithSource},
                                                   {"rich", NonSemantic},
                                                   {"rich-with-source", WithSource}});
    p.options.debug.lines |= level == Lines;
    p.options.debug.nonSemantic |= level != Lines;
    p.options.debug.nonSemanticSource |= level == WithSource;
}

void setDenormals(Parser& p) {
    p.options.hlsl.denormals = p.choice<DenormalMode>(
        p.value(),
        {{"any", DenormalMode::Any}, {"preserve", DenormalMode::Preserve}, {"ftz", DenormalMode::FlushToZero}});
}

void skipLegalization(Parser& p) {
    p.options.optimizer.level = Optimization::None;
    p.options.optimizer.legalize = false;
}

void preprocessOnly(Parser& p) {
    p.request.preprocessOnly = true;
    p.request.inputsBeforePreprocessFlag = p.request.inputs.size();
}

void setDiagnosticFormat(Parser& p) {
    p.job.messages.style.format =
        p.choice<DiagnosticFormat>(p.value(), {{"clang", DiagnosticFormat::Clang}, {"msvc", DiagnosticFormat::Msvc}});
}

constexpr std::string_view dxilOnly = "it concerns DXIL, and Kiln makes only SPIR-V";

constexpr Flag flags[] = {
    {"-spirv", Plain, "", "Make SPIR-V. Required, since Kiln makes no DXIL.",
     [](Parser& p) { p.request.wantsSpirv = true; }},
    {"-T", JoinedOrSeparate, "<profile>", "The stage and shader model, such as ps_6_6.", setProfile},
    {"-E", JoinedOrSeparate, "<name>", "The entry point.", [](Parser& p) { p.options.entryPoint = p.value(); }},
    {"-fspv-entrypoint-name=", Joined, "<name>", "Its name in the module.",
     [](Parser& p) { p.request.entryPoint = p.value(); }},
    {"-fspv-target-env=", Joined, "<target>",
     "vulkan1.0 (the default) to vulkan1.4, vulkan1.1spirv1.4 or universal1.5.", setTargetEnvironment},
    {"-fspv-extension=", Joined, "<name>", "Allow only the extensions so named; KHR names all of Khronos's.",
     [](Parser& p) { p.options.code.allowedExtensions.push_back(p.value()); }},
    {"-HV", JoinedOrSeparate, "<year>", "The language version: 2016, 2017, 2018, 2021 (the default) or 202x.",
     setLanguageVersion},
    {"-D", JoinedOrSeparate, "<name>[=<value>]", "Define a macro, as 1 if no value is given.",
     [](Parser& p) { defineMacro(p, "1"); }},
    {"-enable-16bit-types", Plain, "", "Give half and the min16 types 16 bits.",
     [](Parser& p) { p.options.hlsl.enable16BitTypes = true; }},
    {"-Zpr", Plain, "", "Matrices are row-major by default.", [](Parser& p) { p.options.hlsl.rowMajor = true; }},
    {"-Zpc", Plain, "", "Matrices are column-major by default.", [](Parser& p) { p.options.hlsl.rowMajor = false; }},

    {"-Fo", JoinedOrSeparate, "<file>", "The module. With no output named, assembly is printed.", setOutputPath},
    {"-Fh", JoinedOrSeparate, "<file>", "A C header that defines the module as an array of bytes.",
     [](Parser& p) { p.request.extraOutputs.push_back({OutputKind::ByteCHeader, p.value()}); }},
    {"-Vn", JoinedOrSeparate, "<name>", "That array's name. The default is g_<entry point>.", setVariableName},
    {"-Fc", JoinedOrSeparate, "<file>", "SPIR-V assembly.",
     [](Parser& p) { p.request.extraOutputs.push_back({OutputKind::Assembly, p.value()}); }},
    {"-P", Plain, "", "Only preprocess, into the file of -Fi or <input>.i.", preprocessOnly},
    {"-Fi", JoinedOrSeparate, "<file>", "The output of -P.", setOutputPath},
    {"-M", Plain, "", "Only list the dependencies.", [](Parser& p) { p.request.dependenciesOnly = true; }},
    {"-MD", Plain, "", "Also write the dependencies, to <input>.d.", [](Parser& p) { p.request.wantsDepfile = true; }},
    {"-MF", JoinedOrSeparate, "<file>", "Also write the dependencies, to this file.",
     [](Parser& p) { p.request.depfile = p.value(); }},

    {"-O -O1 -O2 -O3", Plain, "", "Optimize for speed, as by default.",
     [](Parser& p) { p.options.optimizer.level = Optimization::Performance; }},
    {"-O0 -Od", Plain, "", "Only legalize.", [](Parser& p) { p.options.optimizer.level = Optimization::None; }},
    {"-Os", Plain, "", "Optimize for size.", [](Parser& p) { p.options.optimizer.level = Optimization::Size; }},
    {"-fcgl", Plain, "", "Neither optimize nor legalize.", skipLegalization},
    {"-Oconfig=", Joined, "<flags>", "Optimize with SPIRV-Tools and these flags, separated by commas.",
     addOptimizerFlags},
    {"-fspv-preserve-bindings", Plain, "", "Keep unused resources.",
     [](Parser& p) { p.options.optimizer.preserveBindings = true; }},
    {"-fspv-preserve-interface", Plain, "", "Keep unused stage inputs and outputs.",
     [](Parser& p) { p.options.optimizer.preserveInterface = true; }},
    {"-Zi", Plain, "", "Add lines and the source text.", [](Parser& p) { p.options.debug.lines = true; }},
    {"-fspv-debug=", Joined, "<kind>",
     "file, source, line or tool are -Zi; vulkan, vulkan-with-source and the rich forms add "
     "NonSemantic.Shader.DebugInfo.100.",
     setDebugInformation},
    {"-fspv-reflect", Plain, "", "Decorate semantics, counter buffers and resources' types.",
     [](Parser& p) { p.options.hlsl.semanticDecorations = p.options.hlsl.userTypeDecorations = true; }},
    {"-Gis", Plain, "", "Keep IEEE behaviour for signed zeros, infinities and NaN.",
     [](Parser& p) { p.options.hlsl.ieeeStrict = true; }},
    {"-ffinite-math-only", Plain, "", "Assume that no value is NaN or infinite.",
     [](Parser& p) { p.options.hlsl.finiteMathOnly = true; }},
    {"-fno-finite-math-only", Plain, "", "Undo that.", [](Parser& p) { p.options.hlsl.finiteMathOnly = false; }},
    {"-denorm", JoinedOrSeparate, "any|preserve|ftz", "What happens to denormal floats.", setDenormals},
    {"-fspv-enable-maximal-reconvergence", Plain, "", "Ask for maximal reconvergence.",
     [](Parser& p) { p.options.hlsl.maximalReconvergence = true; }},
    {"-fspv-use-vulkan-memory-model", Plain, "", "Use the Vulkan memory model.",
     [](Parser& p) { p.options.code.vulkanMemoryModel = true; }},
    {"-fspv-use-unknown-image-format", Plain, "", "Give storage images the format Unknown.",
     [](Parser& p) { p.options.code.unknownImageFormat = true; }},

    {"-fvk-b-shift", Separate, "<shift> <space>|all", "Shift the bindings of b registers.",
     shiftRegisters<ResourceClass::UniformBuffer>},
    {"-fvk-t-shift", Separate, "<shift> <space>|all", "Shift those of t registers.",
     shiftRegisters<ResourceClass::Texture>},
    {"-fvk-s-shift", Separate, "<shift> <space>|all", "Shift those of s registers.",
     shiftRegisters<ResourceClass::Sampler>},
    {"-fvk-u-shift", Separate, "<shift> <space>|all", "Shift those of u registers.",
     shiftRegisters<ResourceClass::Uav>},
    {"-fvk-auto-shift-bindings", Plain, "", "Shift resources that have no register too.",
     [](Parser& p) { p.options.bindings.autoShift = true; }},
    {"-fvk-bind-register -vkbr", Separate, "<register> <space> <binding> <set>", "Bind one register.", bindRegister},
    {"-fvk-bind-globals", Separate, "<binding> <set>", "Bind $Globals.",
     [](Parser& p) { p.options.bindings.globals = readSlot(p, p.value()); }},
    {"-fvk-bind-resource-heap", Separate, "<binding> <set>", "Bind ResourceDescriptorHeap.",
     [](Parser& p) { p.options.bindings.resourceHeap = readSlot(p, p.value()); }},
    {"-fvk-bind-sampler-heap", Separate, "<binding> <set>", "Bind SamplerDescriptorHeap.",
     [](Parser& p) { p.options.bindings.samplerHeap = readSlot(p, p.value()); }},
    {"-fvk-bind-counter-heap", Separate, "<binding> <set>", "Bind the counters of the resource heap.",
     [](Parser& p) { p.options.bindings.counterHeap = readSlot(p, p.value()); }},
    {"-auto-binding-space", Separate, "<set>", "The set of resources that name none.",
     [](Parser& p) { p.options.bindings.defaultSets.push_back({p.number(p.value())}); }},
    {"-fspv-flatten-resource-arrays", Plain, "", "Give each element of a resource array a binding.",
     [](Parser& p) { p.options.bindings.flattenResourceArrays = true; }},

    {"-fvk-use-dx-layout", Plain, "", "Lay out buffers as Direct3D does.", setBufferLayout<HlslBufferLayout::DirectX>},
    {"-fvk-use-gl-layout", Plain, "", "Lay out buffers by std140 and std430.",
     setBufferLayout<HlslBufferLayout::OpenGL>},
    {"-fvk-use-scalar-layout", Plain, "", "Lay out buffers with scalar alignment.",
     setBufferLayout<HlslBufferLayout::Scalar>},
    {"-fspv-use-legacy-buffer-matrix-order", Plain, "", "Matrices in byte-address buffers are row-major.",
     [](Parser& p) { p.options.hlsl.legacyBufferMatrixOrder = true; }},
    {"-fvk-invert-y", Plain, "", "Negate the position's y.", [](Parser& p) { p.options.code.invertY = true; }},
    {"-fvk-use-dx-position-w", Plain, "", "SV_Position.w is Direct3D's in pixel shaders.",
     [](Parser& p) { p.options.hlsl.dxPositionW = true; }},
    {"-fvk-support-nonzero-base-instance", Plain, "", "SV_InstanceID counts from 0.",
     [](Parser& p) { p.options.hlsl.nonzeroBaseInstance = true; }},
    {"-fvk-support-nonzero-base-vertex", Plain, "", "SV_VertexID counts from 0.",
     [](Parser& p) { p.options.hlsl.nonzeroBaseVertex = true; }},
    {"-fvk-stage-io-order=", Joined, "decl|alpha", "Assign locations in order of declaration, or of semantic.",
     [](Parser& p) {
         p.options.hlsl.alphabeticalLocations = p.choice<bool>(p.value(), {{"decl", false}, {"alpha", true}});
     }},
    {"-pack-optimized -pack_optimized", Plain, "", "Let small stage variables share a location.",
     [](Parser& p) { p.options.hlsl.packLocations = true; }},

    {"-WX", Plain, "", "Make warnings errors.", [](Parser& p) { p.options.warnings.asErrors = true; }},
    {"-no-warnings", Plain, "", "Show no warnings.", [](Parser& p) { p.options.warnings.suppress = true; }},
    {"-Fe", JoinedOrSeparate, "<file>", "Write errors and warnings to this file.",
     [](Parser& p) { p.job.messages.file = p.value(); }},
    {"-fdiagnostics-format=", Joined, "clang|msvc", "Their format.", setDiagnosticFormat},
    {"-encoding", Separate, "utf8", "The encoding of text outputs, which is always UTF-8.",
     [](Parser& p) { p.choice<bool>(p.value(), {{"utf8", true}}); }},
    {"-help -?", Plain, "", "Show examples and the main flags.", showHelp},
    {"-Vd", Plain, "", "No effect: Kiln validates only under --spirv-val.", noEffect},
    {"-fspv-reduce-load-size -fspv-fix-func-call-arguments", Plain, "",
     "No effect: they adjust passes of DXC's optimizer.", noEffect},
    {"-fspv-max-id", Separate, "<bound>", "No effect: it bounds DXC's optimizer.", noEffect},
    {"-nologo -all-resources-bound -all_resources_bound -res-may-alias -res_may_alias -Ges -Gfa -Gfp -Zs -Zss -Zsb "
     "-Qembed_debug -Qstrip_debug -Qstrip_priv -Qstrip_rootsignature -Qsource_in_debug_module -pack-prefix-stable "
     "-pack_prefix_stable -flegacy-resource-reservation -enable-payload-qualifiers -disable-payload-qualifiers "
     "-enable-lifetime-markers -disable-lifetime-markers -fdiagnostics-show-option "
     "-fno-diagnostics-show-option -no-legacy-cbuf-layout -not_use_legacy_cbuf_load -fdisable-loc-tracking "
     "-fnew-inlining-behavior -export-shaders-only -Cc -Ni -No -Lx",
     Plain, "", "No effect on SPIR-V.", noEffect},
    {"-rootsig-define -force-rootsig-ver -force_rootsig_ver -select-validator -validator-version -default-linkage",
     Separate, "<value>", "No effect on SPIR-V.", noEffect},
    {"-Fd -Fre -Frs -Fsh", JoinedOrSeparate, "<file>", dxilOnly, nullptr},
    {"-Qstrip_reflect -dumpbin -link -metal -extractrootsignature -setrootsignature -verifyrootsignature", Plain, "",
     dxilOnly, nullptr},
    {"-H -Vi", Plain, "", "-M lists the included files", nullptr},
    {"-exports", Separate, "<names>", "a library exports every function that has [shader] or `export`", nullptr},
    {"-ignore-line-directives", Plain, "", "messages and debug information always follow #line", nullptr},
    {"-fspv-use-descriptor-heap", Plain, "", "HLSL's heaps are always runtime arrays of descriptors", nullptr},
    {"-ast-dump -Odump -fspv-print-all -ftime-report -ftime-trace", Plain, "", "it shows DXC's own workings", nullptr},
    {"-Gec -flegacy-macro-expansion", Plain, "", "Kiln has no mode for FXC's behaviour", nullptr},
};

void addInput(Parser& p, std::string_view path) {
    Input input = inputFromName(path);
    input.language = Language::Hlsl;
    p.request.inputs.push_back(std::move(input));
}

void checkCombination(const Request& request, const Options& options) {
    if (!request.wantsSpirv)
        throw FlagError{"without -spirv DXC makes DXIL, which Kiln can't; add -spirv"};
    if (!request.stage && !request.inputs[0].isAssembly)
        throw FlagError{"no profile; give one such as -T ps_6_0"};
    const HlslOptions& hlsl = options.hlsl;
    if (hlsl.enable16BitTypes && (!hlsl.shaderModel.atLeast(6, 2) || hlsl.version < 2018))
        throw FlagError{"-enable-16bit-types needs shader model 6.2 and HLSL 2018"};
    if (hlsl.denormals != DenormalMode::Any && !hlsl.shaderModel.atLeast(6, 2))
        throw FlagError{"-denorm needs shader model 6.2"};
    if (!options.bindings.registers.empty() && !options.bindings.shifts.empty())
        throw FlagError{"-fvk-bind-register can't be used with -fvk-{b,s,t,u}-shift"};
}

std::string withSuffix(std::string_view path, std::string_view suffix) {
    const std::string_view old = suffixOf(path);
    return std::string(path.substr(0, path.size() - old.size())).append(old.empty() ? "." : "").append(suffix);
}

void plan(Parser& p) {
    Request& request = p.request;
    Options& options = p.options;
    // In the older form of -P, the next word is the output.
    if (const size_t next = request.inputsBeforePreprocessFlag;
        request.preprocessOnly && request.inputs.size() == 2 && next < 2 && request.outputPath.empty()) {
        request.outputPath = request.inputs[next].path;
        request.inputs.erase(request.inputs.begin() + static_cast<ptrdiff_t>(next));
    }
    for (; request.inputs.size() > 1; request.inputs.erase(request.inputs.begin()))
        p.job.warnings.push_back("'" + request.inputs[0].path +
                                 "' is ignored: like DXC, Kiln compiles only the last input");
    Input& input = request.inputs[0];
    input.stage = request.stage;

    Step step{{input}, request.preprocessOnly || request.dependenciesOnly};
    if (!step.preprocessOnly)
        checkCombination(request, options);
    for (Output& output : request.extraOutputs) {
        if (output.kind == OutputKind::ByteCHeader)
            output.variableName = request.variableName.empty() ? "g_" + options.entryPoint : request.variableName;
    }
    if (!request.entryPoint.empty())
        options.sourceEntryPoint = std::exchange(options.entryPoint, request.entryPoint);

    if (request.wantsDepfile)
        step.depfile = withSuffix(input.path, "d");
    if (request.dependenciesOnly)
        step.depfile = standardStream;
    else if (request.preprocessOnly)
        step.outputs.push_back(
            {OutputKind::Preprocessed, request.outputPath.empty() ? withSuffix(input.path, "i") : request.outputPath});
    else if (!request.outputPath.empty())
        step.outputs.push_back({OutputKind::Binary, request.outputPath});
    else if (request.extraOutputs.empty())
        step.outputs.push_back({OutputKind::Assembly, std::string(standardStream)});
    addStep(p, std::move(step));
}

constexpr std::string_view examples = R"(Kiln compiles HLSL to SPIR-V. These are DXC's flags; they start with - or /.

  kiln --driver=dxc -spirv -T ps_6_6 -E PSMain blur.hlsl -Fo blur.spv
  kiln --driver=dxc -spirv -T cs_6_6 -fspv-target-env=vulkan1.3 -D TAPS=9 blur.hlsl -Fh blur.h
  kiln --driver=dxc @flags.rsp
)";

} // namespace

constexpr Dialect dxcDialect = {.name = "dxc",
                                .flags = flags,
                                .defaults = dxcDefaults,
                                .addInput = addInput,
                                .plan = plan,
                                .examples = examples,
                                .slashStartsFlags = true};

} // namespace kiln::cli
