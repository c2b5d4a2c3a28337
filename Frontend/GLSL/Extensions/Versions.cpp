// #version, and the macros that follow from it (GLSL 4.60 section 3.3, ESSL 3.20 section 3.3).
#include "GLSL/Extensions/Features.h"

#include "Dump/TypeDump.h"

#include <algorithm>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(UnknownVersion, "there is no GLSL version {}");
KILN_ERROR(UnknownProfile, "unknown profile '{}'; expected 'core', 'compatibility' or 'es'");
KILN_ERROR(ProfileMismatch, "version {} {}");
KILN_ERROR(CompatibilityForSpirv, "the compatibility profile cannot be compiled to SPIR-V");
KILN_ERROR(VersionTooOld, "{} shaders need '#version {}{}' or later");
KILN_NOTE(NoVersionDirective, "the source has no '#version'; for desktop GLSL, begin it with '#version 450'");
KILN_ERROR(StageNotInEs, "{} shaders do not exist in ESSL");

constexpr int desktopVersions[] = {110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
constexpr int esVersions[] = {100, 300, 310, 320};

bool isEsVersion(int number) { return std::ranges::count(esVersions, number) != 0; }

GlslProfile defaultProfile(int number) {
    return isEsVersion(number) ? GlslProfile::Es : number >= 150 ? GlslProfile::Core : GlslProfile::None;
}

struct StageInfo {
    std::string_view macro;
    uint16_t desktop; ///< the first versions with the stage, perhaps through an extension
    uint16_t es;
};

constexpr StageInfo stageInfos[] = {
    {"GL_VERTEX_SHADER", 110, 100},
    {"GL_TESSELLATION_CONTROL_SHADER", 150, 310},
    {"GL_TESSELLATION_EVALUATION_SHADER", 150, 310},
    {"GL_GEOMETRY_SHADER", 150, 310},
    {"GL_FRAGMENT_SHADER", 110, 100},
    {"GL_COMPUTE_SHADER", 140, 310},
    {"GL_TASK_SHADER_NV", 450, 320},
    {"GL_MESH_SHADER_NV", 450, 320},
    {"GL_RAY_GENERATION_SHADER_EXT", 460, never},
    {"GL_INTERSECTION_SHADER_EXT", 460, never},
    {"GL_ANY_HIT_SHADER_EXT", 460, never},
    {"GL_CLOSEST_HIT_SHADER_EXT", 460, never},
    {"GL_MISS_SHADER_EXT", 460, never},
    {"GL_CALLABLE_SHADER_EXT", 460, never},
    {"", 110, 100},
};

const StageInfo& infoOf(Stage stage) { return stageInfos[static_cast<size_t>(stage)]; }

} // namespace

Features::Features(const Options& options, ir::Diagnostics& diagnostics, Stage stage)
    : options_(options),
      diagnostics_(diagnostics),
      stage_(stage),
      version_(options.glsl.forcedVersion != 0 ? options.glsl.forcedVersion : options.glsl.defaultVersion),
      profile_(defaultProfile(version_)) {}

void Features::applyVersion(int number, std::string_view profile, ir::SourceLoc loc) {
    if (options_.glsl.forcedVersion != 0)
        return applyDefaultVersion(loc);
    const GlslProfile named = profile == "es"              ? GlslProfile::Es
                              : profile == "core"          ? GlslProfile::Core
                              : profile == "compatibility" ? GlslProfile::Compatibility
                                                           : GlslProfile::None;
    if (!isEsVersion(number) && std::ranges::count(desktopVersions, number) == 0) {
        diagnostics_.report(UnknownVersion, loc, number);
        number = named == GlslProfile::Es ? 320 : 460;
    } else if (named == GlslProfile::None && !profile.empty()) {
        diagnostics_.report(UnknownProfile, loc, profile);
    } else if (number < 150 && named != GlslProfile::None) {
        diagnostics_.report(ProfileMismatch, loc, number, "takes no profile");
    } else if (number >= 150 && isEsVersion(number) != (named == GlslProfile::Es)) {
        diagnostics_.report(ProfileMismatch, loc, number,
                            isEsVersion(number) ? "needs the profile 'es'" : "has no profile 'es'");
    }
    settleVersion(number, named, loc);
}

void Features::applyDefaultVersion(ir::SourceLoc loc) { settleVersion(version_, options_.glsl.forcedProfile, loc); }

void Features::settleVersion(int number, GlslProfile profile, ir::SourceLoc loc) {
    version_ = number;
    profile_ = defaultProfile(number);
    if (profile == GlslProfile::Compatibility && profile_ == GlslProfile::Core)
        profile_ = profile;
    checkStageAndTarget(loc);
}

void Features::checkStageAndTarget(ir::SourceLoc loc) {
    const StageInfo& stage = infoOf(stage_);
    if (isEs() && stage.es == never) {
        diagnostics_.report(StageNotInEs, loc, ir::stageName(stage_));
        version_ = stage.desktop;
        profile_ = GlslProfile::Core;
    }
    int needed = isEs() ? stage.es : stage.desktop;
    std::string_view what = ir::stageName(stage_);
    const int neededForSpirv = !isSpirv() ? 0 : isEs() ? 310 : isVulkan() ? 140 : 330;
    if (neededForSpirv > needed) {
        needed = neededForSpirv;
        what = isVulkan() ? "Vulkan" : "OpenGL SPIR-V";
    }
    if (version_ < needed) {
        diagnostics_.report(VersionTooOld, loc, what, needed, isEs() ? " es" : "");
        if (!loc && options_.glsl.forcedVersion == 0)
            diagnostics_.report(NoVersionDirective, loc);
        version_ = needed;
        if (profile_ == GlslProfile::None)
            profile_ = defaultProfile(needed);
    }
    if (isSpirv() && profile_ == GlslProfile::Compatibility)
        diagnostics_.report(CompatibilityForSpirv, loc);
}

std::optional<int> Features::predefinedMacro(std::string_view name) const {
    const auto valueIf = [](bool isDefined, int value = 1) { return isDefined ? std::optional(value) : std::nullopt; };
    if (name == "VULKAN")
        return valueIf(isVulkan(), options_.target.semanticsVersion);
    if (!name.starts_with("GL_"))
        return std::nullopt;
    if (const std::optional<Extension> extension = findExtension(name))
        return valueIf(atLeast(infoOf(*extension).desktopMacro, infoOf(*extension).esMacro));
    if (name == "GL_SPIRV")
        return valueIf(options_.target.client == Client::OpenGL, options_.target.semanticsVersion);
    if (name == "GL_ES")
        return valueIf(isEs());
    if (name == "GL_FRAGMENT_PRECISION_HIGH")
        return valueIf(atLeast(130, 100));
    if (name == "GL_core_profile")
        return valueIf(atLeast(150, never));
    if (name == "GL_compatibility_profile")
        return valueIf(profile_ == GlslProfile::Compatibility);
    return valueIf(!isEs() && name == infoOf(stage_).macro);
}

} // namespace kiln::front::glsl
