// Kiln's own flags, and those that mean the same to all three tools.
#include "CommandLine/Actions.h"

namespace kiln::cli {
namespace {

using enum Form;

void listFlags(std::string& text, std::string_view heading, std::span<const Flag> flags) {
    text.append(heading).append(":\n");
    for (const Flag& flag : flags) {
        text += ' ';
        for (std::string_view names = flag.names; !names.empty();)
            text.append(" ").append(takeName(names)).append(names.empty() ? "" : ",");
        text.append(flag.form == Joined || flag.operands.empty() ? "" : " ").append(flag.operands);
        text.append("\n      ").append(flag.apply ? "" : "Refused: ").append(flag.help).append("\n");
    }
}

void showAllFlags(Parser& p) {
    listFlags(p.job.answer, "Flags of --driver=" + std::string(p.dialect.name), p.dialect.flags);
    listFlags(p.job.answer, "\nFlags of every dialect", commonFlags());
}

void setDiagnosticFormat(Parser& p) {
    using enum DiagnosticFormat;
    p.job.messages.style.format = p.choice<DiagnosticFormat>(
        p.value(), {{"clang", Clang}, {"glslang", Glslang}, {"glslc", Glslc}, {"msvc", Msvc}, {"sarif", Sarif}});
}

void setColor(Parser& p) {
    bool& color = p.job.messages.style.color;
    color = p.choice<bool>(p.value(), {{"always", true}, {"never", false}, {"auto", color}});
}

void mapPathPrefix(Parser& p) {
    const size_t equals = p.value().find('=');
    if (equals == std::string::npos)
        p.reject(p.value(), "OLD=NEW");
    p.options.debug.pathMap.push_back({p.value().substr(0, equals), p.value().substr(equals + 1)});
}

void setWarning(Parser& p, bool isOn, std::string_view name) {
    WarningOptions& warnings = p.options.warnings;
    std::erase(isOn ? warnings.disabled : warnings.enabled, name);
    (isOn ? warnings.enabled : warnings.disabled).emplace_back(name);
}

constexpr Flag flags[] = {
    {"-h --help", Plain, "", "Show examples and the main flags.", showHelp},
    {"--help-all", Plain, "", "List every flag of the dialect.", showAllFlags},
    {"--version", Plain, "", "Show Kiln's version.", showVersion},
    {"--driver=", Joined, "glslang|glslc|dxc", "Read that tool's flags. Not in a response file.",
     [](Parser& p) { p.reject(p.value(), "glslang, glslc or dxc, outside a response file"); }},
    {"-I", JoinedOrSeparate, "<folder>", "Search this folder for includes.", addIncludeDirectory},
    {"-U", JoinedOrSeparate, "<name>", "Undefine a macro.", undefineMacro},

    {"--batch", Separate, "<jobs.json>", "Run the jobs in this file.", [](Parser& p) { p.run.batchFile = p.value(); }},
    {"-j", JoinedOrSeparate, "<threads>", "Threads for --batch; the default is one on each core.",
     [](Parser& p) { p.run.threads = p.number(p.value()); }},
    {"--watch", Plain, "", "Keep running, and compile again what a saved file affects.",
     [](Parser& p) { p.run.watch = true; }},

    {"--reflect", Separate, "<file>", "Write the module's interface as JSON.",
     [](Parser& p) { p.request.extraOutputs.push_back({OutputKind::Reflection, p.value()}); }},
    {"--depfile", Separate, "<file>", "Write the output's dependencies, for Make or Ninja.",
     [](Parser& p) { p.request.depfile = p.value(); }},
    {"--header", Separate, "<file> <name>", "Also write a C header that defines the module as a static uint32_t array.",
     [](Parser& p) { p.request.extraOutputs.push_back({OutputKind::StaticCHeader, p.value(), p.next()}); }},
    {"--spirv-dis", Plain, "", "Print standard SPIR-V assembly.",
     [](Parser& p) { p.request.extraOutputs.push_back({OutputKind::Assembly, std::string(standardStream)}); }},
    {"--spirv-val", Plain, "", "Validate the module with SPIRV-Tools.",
     [](Parser& p) { p.options.outputs.validate = true; }},
    {"--spirv-opt=", Joined, "<flags>", "Optimize with SPIRV-Tools and these flags, separated by commas.",
     addOptimizerFlags},
    {"--preserve-bindings", Plain, "", "Keep unused resources when optimizing.",
     [](Parser& p) { p.options.optimizer.preserveBindings = true; }},
    {"--preserve-interface", Plain, "", "Keep unused stage inputs and outputs when optimizing.",
     [](Parser& p) { p.options.optimizer.preserveInterface = true; }},
    {"--keep-unreachable", Plain, "", "Keep code that no path reaches.",
     [](Parser& p) { p.options.code.keepUnreachable = true; }},
    {"-gV", Plain, "", "Add NonSemantic.Shader.DebugInfo.100.", [](Parser& p) { p.options.debug.nonSemantic = true; }},
    {"-gVS", Plain, "", "The same, with the source text.",
     [](Parser& p) { p.options.debug.nonSemantic = p.options.debug.nonSemanticSource = true; }},
    {"-fdebug-prefix-map= -ffile-prefix-map=", Joined, "<old>=<new>",
     "Replace a prefix of the paths in debug information.", mapPathPrefix},

    {"--diagnostics=", Joined, "clang|glslang|glslc|msvc|sarif", "The format of errors and warnings.",
     setDiagnosticFormat},
    {"--color= -fdiagnostics-color=", Joined, "always|never|auto",
     "Colour messages. The default is auto: on a terminal, unless NO_COLOR is set.", setColor},
    {"-ferror-limit=", Joined, "<count>", "Stop after this many errors; 0 for no limit. The default is 20.",
     [](Parser& p) { p.options.warnings.errorLimit = p.number(p.value()); }},
    {"-w", Plain, "", "Show no warnings.", [](Parser& p) { p.options.warnings.suppress = true; }},
    {"-Werror", Plain, "", "Make warnings errors.", [](Parser& p) { p.options.warnings.asErrors = true; }},
    {"-Wno-error", Plain, "", "Undo -Werror.", [](Parser& p) { p.options.warnings.asErrors = false; }},
    {"-Werror=", Joined, "<name>", "Make one warning an error.",
     [](Parser& p) { p.options.warnings.errors.push_back(p.value()); }},
    {"-Wno-", Joined, "<name>", "Turn one warning off.", [](Parser& p) { setWarning(p, false, p.value()); }},
    {"-W", Joined, "<name>", "Turn one warning on.", [](Parser& p) { setWarning(p, true, p.value()); }},
};

} // namespace

std::span<const Flag> commonFlags() { return flags; }

} // namespace kiln::cli
