#pragma once

#include "Diagnostics/Diagnostics.h"
#include "GLSL/Extensions/Gate.h"
#include "Source/SourceManager.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace kiln::front::glsl {

/// What one source may use: its version, profile, stage, target and the extensions enabled so far.
/// The preprocessor feeds it #version and #extension; the token filter and the checker ask it.
class Features {
public:
    /// Starts at the options' default or forced version.
    Features(const Options& options, ir::Diagnostics& diagnostics, Stage stage);

    /// Call one of these two, once, before the first token. `profile` is empty if the directive names none.
    /// A wrong combination is reported and replaced by the nearest right one.
    void applyVersion(int number, std::string_view profile, ir::SourceLoc loc);
    void applyDefaultVersion(ir::SourceLoc loc);
    /// `#extension name : behaviour`
    void applyExtension(std::string_view name, std::string_view behaviour, ir::SourceLoc loc);
    /// The value of GL_ES, VULKAN, GL_ARB_gpu_shader5 and the like; not of __VERSION__, __LINE__ and __FILE__.
    /// Cheap for other names, so that it can be asked on a name's first appearance.
    std::optional<int> predefinedMacro(std::string_view name) const;

    int version() const { return version_; }
    GlslProfile profile() const { return profile_; }
    bool isEs() const { return profile_ == GlslProfile::Es; }
    Stage stage() const { return stage_; }
    bool isVulkan() const { return options_.target.isVulkan(); }
    bool isSpirv() const { return options_.target.isSpirv(); }
    /// Whether the version is at least the one given for its language.
    bool atLeast(uint16_t desktop, uint16_t es) const { return version_ >= (isEs() ? es : desktop); }

    /// Also true under `warn`.
    bool enabled(Extension extension) const { return behaviours_[static_cast<size_t>(extension)] != Behaviour::Off; }
    bool enabledAny(std::initializer_list<Extension> extensions) const;
    /// Turns on an extension that the source did not ask for.
    void enableImplicitly(Extension extension);
    /// Every extension that a directive has turned on, sorted by name.
    std::vector<Extension> requested() const;
    /// The last extension that the source enabled but Kiln lacks; empty if there is none.
    std::string_view ignoredExtension() const { return ignoredExtension_; }

    /// Whether there have been directives since forgetHistory().
    bool hasHistory() const { return !history_.empty(); }
    /// Leaves in force, of those, the ones before `loc`.
    void rewindTo(const ir::SourceManager& sources, ir::SourceLoc loc);
    /// Puts them all in force for good.
    void forgetHistory();

    bool allows(const Gate& gate) const;
    /// Whether some #extension would open the gate, if it is closed: the name of such a feature is known, not free.
    bool couldAllow(const Gate& gate) const;
    /// If the gate is closed, reports what `feature` needs and returns false. `feature` is the subject of the message,
    /// and `name`, if given, follows it in quotes: require(gate, loc, "type", "dvec2").
    bool require(const Gate& gate, ir::SourceLoc loc, std::string_view feature, std::string_view name = {}) const;

private:
    enum class Behaviour : uint8_t { Off, Warn, On };
    using Behaviours = std::array<Behaviour, extensionCount>;
    struct Snapshot {
        ir::SourceLoc from;
        Behaviours behaviours;
    };

    void settleVersion(int number, GlslProfile profile, ir::SourceLoc loc);
    void checkStageAndTarget(ir::SourceLoc loc);
    void changeBehaviour(std::string_view name, std::string_view behaviour, ir::SourceLoc loc);
    void setBehaviour(Extension extension, Behaviour behaviour);
    void checkExtensionApplies(Extension extension, ir::SourceLoc loc) const;
    bool suitsStageAndClient(const Gate& gate) const;
    bool isRemoved(const Gate& gate) const;
    Behaviour bestBehaviour(const Gate& gate) const;
    void reportClosed(const Gate& gate, ir::SourceLoc loc, std::string_view subject) const;

    const Options& options_;
    ir::Diagnostics& diagnostics_;
    Stage stage_;
    int version_;
    GlslProfile profile_;
    Behaviours behaviours_{};
    std::vector<Snapshot> history_; ///< the first is from before the directives
    std::string_view ignoredExtension_;
    std::array<bool, extensionCount> requested_{};
};

} // namespace kiln::front::glsl
