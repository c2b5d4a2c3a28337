// The defaults and spellings of the tools that Kiln stands in for.
#pragma once

#include <kiln/export.h>
#include <kiln/kiln.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace kiln {

/// The options of each tool when it is given no flag. glslang's make no SPIR-V.
KILN_API Options glslangDefaults();
KILN_API Options glslcDefaults();
KILN_API Options dxcDefaults();

/// "vert", "frag", "rgen"...: the suffix of a stage's files.
KILN_API std::string_view stageSuffix(Stage stage);
/// "vertex", "tessellation control"...
KILN_API std::string_view stageName(Stage stage);
KILN_API std::optional<Stage> stageFromSuffix(std::string_view suffix);
/// Takes a suffix, or one of glslc's words such as "vertex" and "tesscontrol".
KILN_API std::optional<Stage> stageFromWord(std::string_view word);

struct StagePragma {
    std::optional<Stage> stage;
    std::string problem; ///< A word that names no stage, or pragmas that disagree.
};

/// The stage that glslc's `#pragma shader_stage(word)` gives, if the source has one outside inactive text.
KILN_API StagePragma stageFromPragma(Compiler& compiler, const Source& source, const Options& options,
                                     IncludeResolver* includes);

struct GlslVersionName {
    int number = 0;
    GlslProfile profile = GlslProfile::None;
};

/// Reads "450", "450core" or "310es".
KILN_API std::optional<GlslVersionName> parseGlslVersion(std::string_view text);

/// Applies the pairs of name and value in a .conf file's text. Returns what is wrong with it, or nothing.
KILN_API std::string parseLimits(std::string_view text, ResourceLimits& limits);
KILN_API std::string printLimits(const ResourceLimits& limits);

} // namespace kiln
