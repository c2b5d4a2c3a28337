// #extension, and the gates that it opens (GLSL 4.60 section 3.3).
#include "GLSL/Extensions/Features.h"

#include "Dump/TypeDump.h"

#include <algorithm>
#include <string>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(UnknownBehaviour, "unknown behaviour '{}'; expected 'require', 'enable', 'warn' or 'disable'");
KILN_ERROR(EnableAllExtensions, "'all' can only be given the behaviour 'warn' or 'disable'");
KILN_ERROR(UnsupportedExtension, "extension '{}' is not supported");
KILN_WARNING(IgnoredExtension, "unknown-extension", "extension '{}' is not supported");
KILN_WARNING(ExtensionUsed, "extension-used", "{} uses extension '{}'");
KILN_ERROR(ExtensionNeedsSpirv, "extension '{}' needs SPIR-V 1.{} or later; choose it with --target-env");
KILN_ERROR(ExtensionsExclude, "extensions '{}' and '{}' cannot be used together");
KILN_ERROR(FeatureUnavailable, "{} {}");

struct SpirvRequirement {
    Extension extension;
    SpirvVersion version;
};

constexpr SpirvRequirement spirvRequirements[] = {
    {Extension::EXT_mesh_shader, SpirvVersion::V1_4},
    {Extension::EXT_ray_tracing, SpirvVersion::V1_4},
    {Extension::NV_cooperative_matrix2, SpirvVersion::V1_6},
    {Extension::NV_cooperative_matrix_decode_vector, SpirvVersion::V1_6},
    {Extension::NV_ray_tracing_motion_blur, SpirvVersion::V1_4},
};

constexpr Gate meshExtensions = since(450, 320).onlyIn({Stage::Task, Stage::Mesh, Stage::Fragment});

std::string versionDirective(int version, bool isEs) {
    return "'#version " + std::to_string(version) + (isEs && version != 100 ? " es'" : "'");
}

/// One gate serves both languages; a message names the extensions of the one in use.
std::string extensionDirectives(const Gate& gate, bool isEs) {
    std::vector<std::string_view> names;
    for (const Extension extension : gate.extensions()) {
        const ExtensionInfo& info = infoOf(extension);
        if (isEs ? !info.name.starts_with("GL_ARB_") : info.desktopMacro != never)
            names.push_back(info.name);
    }
    if (names.empty())
        names.push_back(infoOf(gate.extensions().front()).name);
    std::string text = "'#extension " + std::string(names.front()) + " : enable'";
    for (size_t i = 1; i < names.size(); ++i)
        text.append(i == 1 ? " (or " : ", ").append(names[i]);
    return names.size() > 1 ? text + ")" : text;
}

std::string subjectOf(std::string_view feature, std::string_view name) {
    std::string subject(feature);
    if (!name.empty())
        subject.append(feature.empty() ? "'" : " '").append(name).append("'");
    return subject;
}

} // namespace

bool Features::enabledAny(std::initializer_list<Extension> extensions) const {
    return std::ranges::any_of(extensions, [this](Extension extension) { return enabled(extension); });
}

void Features::enableImplicitly(Extension extension) { setBehaviour(extension, Behaviour::On); }

std::vector<Extension> Features::requested() const {
    std::vector<Extension> extensions;
    for (size_t i = 0; i < extensionCount; ++i)
        if (requested_[i])
            extensions.push_back(static_cast<Extension>(i));
    return extensions;
}

void Features::applyExtension(std::string_view name, std::string_view behaviour, ir::SourceLoc loc) {
    if (history_.empty())
        history_.push_back({{}, behaviours_});
    changeBehaviour(name, behaviour, loc);
    history_.push_back({loc, behaviours_});
}

void Features::rewindTo(const ir::SourceManager& sources, ir::SourceLoc loc) {
    const auto after = std::partition_point(history_.begin() + 1, history_.end(),
                                            [&](const Snapshot& each) { return sources.isBefore(each.from, loc); });
    behaviours_ = (after - 1)->behaviours;
}

void Features::forgetHistory() {
    if (!history_.empty())
        behaviours_ = history_.back().behaviours;
    history_.clear();
}

void Features::changeBehaviour(std::string_view name, std::string_view behaviour, ir::SourceLoc loc) {
    const bool turnsOn = behaviour == "require" || behaviour == "enable";
    if (!turnsOn && behaviour != "warn" && behaviour != "disable") {
        diagnostics_.report(UnknownBehaviour, loc, behaviour);
        return;
    }
    const Behaviour wanted = turnsOn ? Behaviour::On : behaviour == "warn" ? Behaviour::Warn : Behaviour::Off;
    if (name == "all") {
        if (turnsOn)
            diagnostics_.report(EnableAllExtensions, loc);
        else
            behaviours_.fill(wanted);
        return;
    }
    const std::optional<Extension> extension = findExtension(name);
    if (!extension) {
        diagnostics_.report(behaviour == "require" ? UnsupportedExtension : IgnoredExtension, loc, name);
        if (turnsOn)
            ignoredExtension_ = name;
        return;
    }
    if (wanted != Behaviour::Off)
        checkExtensionApplies(*extension, loc);
    setBehaviour(*extension, wanted);
}

void Features::setBehaviour(Extension extension, Behaviour behaviour) {
    behaviours_[static_cast<size_t>(extension)] = behaviour;
    requested_[static_cast<size_t>(extension)] |= behaviour != Behaviour::Off;
    for (const Implication& implication : implications())
        if (implication.extension == extension)
            setBehaviour(implication.implied, behaviour);
}

void Features::checkExtensionApplies(Extension extension, ir::SourceLoc loc) const {
    const std::string_view name = infoOf(extension).name;
    if (extension == Extension::EXT_mesh_shader || extension == Extension::NV_mesh_shader) {
        if (!require(meshExtensions, loc, "extension", name))
            return;
        const Extension rival =
            extension == Extension::NV_mesh_shader ? Extension::EXT_mesh_shader : Extension::NV_mesh_shader;
        if (enabled(rival))
            diagnostics_.report(ExtensionsExclude, loc, infoOf(rival).name, name);
    }
    for (const SpirvRequirement& requirement : spirvRequirements)
        if (requirement.extension == extension && (!isSpirv() || options_.target.spirv < requirement.version))
            diagnostics_.report(ExtensionNeedsSpirv, loc, name, static_cast<uint32_t>(requirement.version) >> 8 & 0xFF);
}

bool Features::suitsStageAndClient(const Gate& gate) const {
    return (gate.stages.empty() || gate.stages.has(stage_)) &&
           (gate.clients.empty() || gate.clients.has(options_.target.client));
}

bool Features::isRemoved(const Gate& gate) const {
    return profile_ != GlslProfile::Compatibility && atLeast(gate.desktopRemoved, gate.esRemoved);
}

Features::Behaviour Features::bestBehaviour(const Gate& gate) const {
    if (!suitsStageAndClient(gate) || isRemoved(gate))
        return Behaviour::Off;
    if (atLeast(gate.desktop, gate.es))
        return Behaviour::On;
    Behaviour best = Behaviour::Off;
    if (atLeast(gate.desktopExtended, gate.esExtended))
        for (const Extension extension : gate.extensions())
            best = std::max(best, behaviours_[static_cast<size_t>(extension)]);
    return best;
}

bool Features::allows(const Gate& gate) const { return bestBehaviour(gate) != Behaviour::Off; }

bool Features::couldAllow(const Gate& gate) const {
    return suitsStageAndClient(gate) && !isRemoved(gate) &&
           (atLeast(gate.desktop, gate.es) || atLeast(gate.desktopExtended, gate.esExtended));
}

bool Features::require(const Gate& gate, ir::SourceLoc loc, std::string_view feature, std::string_view name) const {
    const Behaviour behaviour = bestBehaviour(gate);
    if (behaviour == Behaviour::On)
        return true;
    const std::string subject = subjectOf(feature, name);
    const bool isRelaxed = behaviour == Behaviour::Off && options_.glsl.relaxedErrors && couldAllow(gate);
    if (behaviour == Behaviour::Off && !isRelaxed) {
        reportClosed(gate, loc, subject);
        return false;
    }
    const auto used = std::ranges::find_if(gate.extensions(), [&](Extension e) { return isRelaxed || enabled(e); });
    diagnostics_.report(ExtensionUsed, loc, subject, infoOf(*used).name);
    return true;
}

void Features::reportClosed(const Gate& gate, ir::SourceLoc loc, std::string_view subject) const {
    const int core = isEs() ? gate.es : gate.desktop;
    const int extended = isEs() ? gate.esExtended : gate.desktopExtended;
    std::string reason;
    if (!gate.stages.empty() && !gate.stages.has(stage_)) {
        reason = "is not available in " + std::string(ir::stageName(stage_)) + " shaders";
    } else if (!suitsStageAndClient(gate)) {
        reason = isVulkan()                       ? "is not available for Vulkan"
                 : gate.clients == Client::Vulkan ? "needs a Vulkan target"
                 : !isSpirv()                     ? "needs a SPIR-V target"
                                                  : "is not available for SPIR-V";
    } else if (isRemoved(gate)) {
        reason = "was removed in " + versionDirective(isEs() ? gate.esRemoved : gate.desktopRemoved, isEs()) +
                 (isEs() ? "" : ", except from the compatibility profile");
    } else if (core == never && extended == never) {
        reason = isEs() ? "is not available in ESSL" : "is only available in ESSL";
    } else if (extended == never) {
        reason = "needs " + versionDirective(core, isEs()) + " or later";
    } else {
        reason = "needs " + (core == never ? "" : versionDirective(core, isEs()) + ", or ");
        reason += (version_ < extended ? versionDirective(extended, isEs()) + " and " : "") +
                  extensionDirectives(gate, isEs());
    }
    diagnostics_.report(FeatureUnavailable, loc, subject, reason);
}

} // namespace kiln::front::glsl
