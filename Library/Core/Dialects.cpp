#include <kiln/dialects.hpp>

#include <algorithm>
#include <charconv>

namespace kiln {
namespace {

struct StageSpelling {
    std::string_view suffix, glslcWord, name;
};

// Indexed by Stage.
constexpr StageSpelling stageSpellings[] = {
    {"vert", "vertex", "vertex"},
    {"tesc", "tesscontrol", "tessellation control"},
    {"tese", "tesseval", "tessellation evaluation"},
    {"geom", "geometry", "geometry"},
    {"frag", "fragment", "fragment"},
    {"comp", "compute", "compute"},
    {"task", "task", "task"},
    {"mesh", "mesh", "mesh"},
    {"rgen", "raygen", "ray-generation"},
    {"rint", "intersect", "intersection"},
    {"rahit", "anyhit", "any-hit"},
    {"rchit", "closest", "closest-hit"},
    {"rmiss", "miss", "miss"},
    {"rcall", "callable", "callable"},
    {"lib", "lib", "library"},
};

std::optional<Stage> findStage(std::string_view StageSpelling::* spelling, std::string_view word) {
    for (size_t stage = 0; stage < static_cast<size_t>(Stage::Library); ++stage) {
        if (stageSpellings[stage].*spelling == word)
            return static_cast<Stage>(stage);
    }
    return std::nullopt;
}

// Where glslc's limits differ from glslang's.
constexpr std::pair<Limit, int32_t> glslcLimits[] = {
    {Limit::MaxLights, 8},
    {Limit::MaxTextureUnits, 2},
    {Limit::MaxTextureCoords, 8},
    {Limit::MaxVertexAttribs, 16},
    {Limit::MaxVaryingFloats, 60},
    {Limit::MaxVertexTextureImageUnits, 16},
    {Limit::MaxTextureImageUnits, 16},
    {Limit::MaxFragmentUniformComponents, 1024},
    {Limit::MaxDrawBuffers, 8},
    {Limit::MaxVertexUniformVectors, 256},
    {Limit::MaxVaryingVectors, 15},
    {Limit::MaxFragmentUniformVectors, 256},
    {Limit::MaxComputeUniformComponents, 512},
    {Limit::MaxGeometryUniformComponents, 512},
    {Limit::MaxGeometryVaryingComponents, 60},
    {Limit::MaxFragmentAtomicCounterBuffers, 0},
    {Limit::MaxAtomicCounterBufferSize, 32},
};

/// Removes and returns the first word of `text`.
std::string_view takeWord(std::string_view& text, std::string_view separators = " \t\r\n") {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

} // namespace

Options glslangDefaults() {
    Options options;
    options.target.client = Client::None;
    options.hlsl = HlslOptions::glslangDefaults();
    return options;
}

Options glslcDefaults() {
    Options options;
    options.hlsl = HlslOptions::glslangDefaults();
    options.preprocessor.implicitIncludeExtension = true;
    options.glsl.defaultVersion = 110;
    for (const auto& [limit, value] : glslcLimits)
        options.glsl.limits[limit] = value;
    return options;
}

Options dxcDefaults() {
    Options options;
    options.optimizer.level = Optimization::Performance;
    return options;
}

std::string_view stageSuffix(Stage stage) { return stageSpellings[static_cast<size_t>(stage)].suffix; }

std::string_view stageName(Stage stage) { return stageSpellings[static_cast<size_t>(stage)].name; }

std::optional<Stage> stageFromSuffix(std::string_view suffix) { return findStage(&StageSpelling::suffix, suffix); }

std::optional<Stage> stageFromWord(std::string_view word) {
    const std::optional<Stage> stage = stageFromSuffix(word);
    return stage ? stage : findStage(&StageSpelling::glslcWord, word);
}

StagePragma stageFromPragma(Compiler& compiler, const Source& source, const Options& options,
                            IncludeResolver* includes) {
    if (source.bytes.find("shader_stage") == std::string_view::npos)
        return {};
    const Result result = compiler.preprocess(source, options, includes);
    // The text that is missing may have held the pragma; compiling as any stage reports the same mistake.
    if (!result)
        return {source.stage};
    std::optional<Stage> found;
    for (std::string_view text = result.preprocessed; !text.empty();) {
        std::string_view line = takeWord(text, "\n");
        if (takeWord(line) != "#pragma" || takeWord(line, " (") != "shader_stage")
            continue;
        const std::string word(takeWord(line, " ()"));
        const std::optional<Stage> stage = stageFromWord(word);
        if (!stage)
            return {.problem = "'#pragma shader_stage(" + word + ")' names no stage, such as vertex or fragment"};
        if (found && found != stage)
            return {.problem = "'#pragma shader_stage(" + word + ")' contradicts an earlier one"};
        found = stage;
    }
    return {found};
}

std::optional<GlslVersionName> parseGlslVersion(std::string_view text) {
    constexpr int numbers[] = {100, 110, 120, 130, 140, 150, 300, 310, 320, 330, 400, 410, 420, 430, 440, 450, 460};
    constexpr std::string_view profiles[] = {"", "core", "compatibility", "es"}; // Indexed by GlslProfile.
    int number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    const auto* profile = std::ranges::find(profiles, text.substr(static_cast<size_t>(end - text.data())));
    if (std::ranges::count(numbers, number) == 0 || profile == std::end(profiles))
        return std::nullopt;
    return GlslVersionName{number, static_cast<GlslProfile>(profile - profiles)};
}

std::string parseLimits(std::string_view text, ResourceLimits& limits) {
    for (std::string_view name; !(name = takeWord(text)).empty();) {
        const std::string_view digits = takeWord(text);
        int32_t value = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (error != std::errc() || end != digits.data() + digits.size())
            return "the limit '" + std::string(name) + "' must be followed by an integer";
        if (!limits.set(name, value))
            return "unknown limit '" + std::string(name) + "'";
    }
    return {};
}

std::string printLimits(const ResourceLimits& limits) {
    std::string text;
    for (size_t i = 0; i < limitCount; ++i)
        text.append(limitNames[i]).append(" ").append(std::to_string(limits.values[i])).append("\n");
    return text;
}

} // namespace kiln
