// What several dialects' flags do.
#pragma once

#include "CommandLine/Parser.h"

#include <string>
#include <string_view>

namespace kiln::cli {

/// NAME or NAME=VALUE.
void defineMacro(Parser& parser, std::string_view valueIfAbsent);
void undefineMacro(Parser& parser);
void addIncludeDirectory(Parser& parser);
void setOutputPath(Parser& parser);
void applyLimits(Parser& parser, std::string_view text);
void forceGlslVersion(Parser& parser);
void setStage(Parser& parser);
void setVariableName(Parser& parser);
void addOptimizerFlags(Parser& parser);
void showVersion(Parser& parser);
void showHelp(Parser& parser);

/// Takes "vulkan1.0" to "vulkan1.4".
bool setVulkanTarget(Parser& parser, std::string_view name);
/// Takes `prefix` followed by "1.0" to "1.6".
bool setSpirvVersion(Parser& parser, std::string_view prefix);

/// Reads `[stage] base`, or `[stage] base set [base set]...`.
void readBindingShifts(Parser& parser, ResourceClass resource);
template <ResourceClass resource>
void shiftBindings(Parser& parser) {
    readBindingShifts(parser, resource);
}
/// Reads `[stage] set`, or `[stage] name set binding [name set binding]...`.
void bindResources(Parser& parser);

/// The text after the last dot of the file's name.
std::string_view suffixOf(std::string_view path);
/// An input with what its name says: "a.frag", "a.frag.hlsl", "a.spvasm".
Input inputFromName(std::string_view path);

/// Adds the outputs of Kiln's own flags to a step, and the step to the job.
void addStep(Parser& parser, Step step);
/// Fills DebugOptions::processes, in glslang's words, if the module is to have debug information.
void recordProcesses(Options& options);

} // namespace kiln::cli
