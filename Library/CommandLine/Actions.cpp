#include "CommandLine/Actions.h"

#include <kiln/dialects.hpp>
#include <kiln/files.hpp>

#include <algorithm>
#include <iterator>

namespace kiln::cli {
namespace {

/// The digit in `prefix` + "1.N", if it is at most `newest`.
std::optional<unsigned> minorVersion(std::string_view name, std::string_view prefix, unsigned newest) {
    if (name.size() != prefix.size() + 3 || !name.starts_with(prefix) || name.substr(prefix.size(), 2) != "1.")
        return std::nullopt;
    const auto minor = static_cast<unsigned>(name.back() - '0');
    return minor <= newest ? std::optional(minor) : std::nullopt;
}

} // namespace

void defineMacro(Parser& parser, std::string_view valueIfAbsent) {
    const std::string& text = parser.value();
    const size_t equals = text.find('=');
    if (text.empty() || equals == 0)
        parser.reject(text, "NAME or NAME=VALUE");
    parser.options.preprocessor.macros.push_back(
        {text.substr(0, equals), equals == std::string::npos ? std::string(valueIfAbsent) : text.substr(equals + 1)});
}

void undefineMacro(Parser& parser) { parser.options.preprocessor.macros.push_back({parser.value(), {}, true}); }

void addIncludeDirectory(Parser& parser) { parser.options.preprocessor.includeDirectories.push_back(parser.value()); }

void setOutputPath(Parser& parser) {
    if (parser.value().empty())
        parser.reject("", "a file name");
    parser.request.outputPath = parser.value();
}

void applyLimits(Parser& parser, std::string_view text) {
    if (std::string problem = parseLimits(text, parser.options.glsl.limits); !problem.empty())
        throw FlagError{std::move(problem)};
}

void forceGlslVersion(Parser& parser) {
    const std::optional<GlslVersionName> version = parseGlslVersion(parser.value());
    if (!version)
        parser.reject(parser.value(), "a GLSL version such as 450, 450core or 310es");
    parser.options.glsl.forcedVersion = version->number;
    parser.options.glsl.forcedProfile = version->profile;
}

void setStage(Parser& parser) {
    parser.request.stage = stageFromWord(parser.value());
    if (!parser.request.stage)
        parser.reject(parser.value(),
                      "one of vert, tesc, tese, geom, frag, comp, task, mesh, rgen, rint, rahit, rchit, rmiss, rcall");
}

void setVariableName(Parser& parser) {
    if (parser.value().empty())
        parser.reject("", "a C identifier");
    parser.request.variableName = parser.value();
}

void addOptimizerFlags(Parser& parser) {
    std::string text = parser.value();
    std::ranges::replace(text, ',', ' ');
    const std::vector<std::string> flags = splitWords(text);
    if (flags.empty())
        parser.reject(parser.value(), "flags of spirv-opt, such as -O");
    std::ranges::copy(flags, std::back_inserter(parser.options.optimizer.spirvOptFlags));
}

void showVersion(Parser& parser) { parser.job.answer.append("Kiln ").append(version()).append("\n"); }

void showHelp(Parser& parser) {
    parser.job.answer.append(parser.dialect.examples).append(R"(
In every dialect:
  --driver=glslang|glslc|dxc    read that tool's flags; glslang's are the default
  --reflect <file>              write the module's interface as JSON
  --depfile <file>              write the included files for Make or Ninja
  --diagnostics=<format>        clang, glslang, glslc, msvc or sarif
  --batch <jobs.json> [-j <n>]  run many commands in one process, on all cores
  --watch                       compile again when a source is saved
  --help-all                    list every flag
)");
}

bool setVulkanTarget(Parser& parser, std::string_view name) {
    const std::optional<unsigned> minor = minorVersion(name, "vulkan", static_cast<unsigned>(VulkanVersion::V1_4));
    if (minor)
        parser.options.target = Target::forVulkan(static_cast<VulkanVersion>(*minor));
    return minor.has_value();
}

bool setSpirvVersion(Parser& parser, std::string_view prefix) {
    const std::optional<unsigned> minor = minorVersion(parser.value(), prefix, 6);
    if (minor)
        parser.request.spirvVersion = static_cast<SpirvVersion>(0x10000 | *minor << 8);
    return minor.has_value();
}

void readBindingShifts(Parser& parser, ResourceClass resource) {
    const std::optional<Stage> stage = parser.optionalStage();
    do {
        BindingShift shift{resource, static_cast<int32_t>(parser.nextNumber()), {}, stage};
        if (parser.nextIsNumber())
            shift.set = parser.nextNumber();
        parser.options.bindings.shifts.push_back(shift);
    } while (parser.nextIsNumber());
}

void bindResources(Parser& parser) {
    BindingOptions& bindings = parser.options.bindings;
    const std::optional<Stage> stage = parser.optionalStage();
    if (parser.nextIsNumber()) {
        bindings.defaultSets.push_back({parser.nextNumber(), stage});
        return;
    }
    do {
        bindings.registers.push_back({parser.next(), {}, {parser.nextNumber(), parser.nextNumber()}, stage});
    } while (!parser.peek().starts_with('-') && parser.nextIsNumber(1) && parser.nextIsNumber(2));
}

std::string_view suffixOf(std::string_view path) {
    const std::string_view name = path.substr(fileNameOffset(path));
    const size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? std::string_view() : name.substr(dot + 1);
}

Input inputFromName(std::string_view path) {
    Input input{std::string(path)};
    std::string_view suffix = suffixOf(path);
    input.isAssembly = suffix == "spvasm";
    input.language = suffix == "hlsl" ? Language::Hlsl : Language::Glsl;
    if (suffix == "glsl" || suffix == "hlsl")
        suffix = suffixOf(path.substr(0, path.size() - suffix.size() - 1));
    input.stage = stageFromSuffix(suffix);
    return input;
}

void addStep(Parser& parser, Step step) {
    const Request& request = parser.request;
    if (!step.preprocessOnly)
        step.outputs.insert(step.outputs.end(), request.extraOutputs.begin(), request.extraOutputs.end());
    for (const Output& output : step.outputs) {
        if (output.path != standardStream && std::ranges::count(step.inputs, output.path, &Input::path) != 0)
            throw FlagError{"'" + output.path + "' is an input, and would be overwritten"};
        parser.options.outputs.assembly |= output.kind == OutputKind::Assembly;
        parser.options.outputs.listing |= output.kind == OutputKind::Listing;
        parser.options.outputs.reflection |= output.kind == OutputKind::Reflection;
    }
    if (!request.depfile.empty())
        step.depfile = request.depfile;
    step.isTargetEscaped = !request.depfileTarget.empty();
    if (step.isTargetEscaped)
        step.depfileTarget = request.depfileTarget;
    parser.job.steps.push_back(std::move(step));
}

void recordProcesses(Options& options) {
    if (!options.debug.lines && !options.debug.nonSemantic)
        return;
    std::vector<std::string>& processes = options.debug.processes;
    const auto addIf = [&](bool condition, std::string text) {
        if (condition)
            processes.push_back(std::move(text));
    };
    const BindingOptions& bindings = options.bindings;
    const Target& target = options.target;

    addIf(!options.preprocessor.preamble.empty(), "preamble-text " + options.preprocessor.preamble);
    for (const Macro& macro : options.preprocessor.macros)
        processes.push_back((macro.undefine ? "undef-macro " : "define-macro ") + macro.name +
                            (macro.value.empty() ? "" : "=") + macro.value);
    for (const BindingShift& shift : bindings.shifts) {
        constexpr const char* classes[] = {"sampler", "texture",          "image", "ubo", "ssbo",
                                           "uav",     "combined-sampler", "as"};
        addIf(shift.shift != 0, std::string("shift-") + classes[static_cast<size_t>(shift.resource)] + "-binding " +
                                    std::to_string(shift.shift) + (shift.set ? ' ' + std::to_string(*shift.set) : ""));
    }
    addIf(options.code.unknownImageFormat, "no-storage-format");
    for (const DefaultSet& set : bindings.defaultSets)
        processes.push_back("resource-set-binding " + std::to_string(set.set));
    addIf(bindings.autoBind, "auto-map-bindings");
    addIf(bindings.autoLocations, "auto-map-locations");
    addIf(bindings.flattenResourceArrays, "flatten-uniform-arrays");
    addIf(bindings.hlslIoMapping, "hlsl-iomap");
    addIf(options.code.invertY, "invert-y");
    processes.emplace_back(target.isVulkan() ? "client vulkan100" : "client opengl100");
    addIf(target.spirv != SpirvVersion::V1_0,
          "target-env spirv1." + std::to_string(static_cast<uint32_t>(target.spirv) >> 8 & 0xFF));
    processes.push_back(target.isVulkan() ? "target-env vulkan1." + std::to_string(static_cast<int>(target.vulkan))
                                          : "target-env opengl");
    addIf(options.glsl.relaxedErrors, "relaxed-errors");
    addIf(options.warnings.suppress, "suppress-warnings");
    addIf(options.link.keepUncalled, "keep-uncalled");
    addIf(!options.sourceEntryPoint.empty(), "source-entrypoint " + options.sourceEntryPoint);
    addIf(options.entryPoint == "main", "entry-point main");
    addIf(options.glsl.hlslOffsets, "hlsl-offsets");
}

} // namespace kiln::cli
