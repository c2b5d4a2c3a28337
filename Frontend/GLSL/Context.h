#pragma once

#include "GLSL/Expressions/Expressions.h"
#include "GLSL/Extensions/Features.h"

namespace kiln::front::glsl {

struct DeclarationState;

/// The state of checking one GLSL source.
class Context final : public StatementChecker {
public:
    Context(ir::Compilation& owner, Stage sourceStage, DeclarationState& state);

    const Stage stage;
    Features features;
    ir::EntryPoint& entry;
    DeclarationState& declarations;
    unsigned interlockCalls = 0;  ///< of the two functions that bracket a fragment interlock
    bool promotesIndices = false; ///< by `#pragma promote_uint32_indices`

    bool isEs() const { return features.isEs(); }
    int version() const { return features.version(); }
    /// Desktop GLSL ignores precision qualifiers, except for Vulkan.
    bool obeysPrecision() const { return features.isEs() || features.isVulkan(); }
    bool inEntryPoint() const { return current.function && current.function == entry.function; }
    int limit(Limit which) const { return options.glsl.limits[which]; }

    bool allows(const Gate& gate) const { return features.allows(gate); }
    /// See Features::require.
    bool require(const Gate& gate, ir::SourceLoc loc, std::string_view feature, std::string_view name = {}) const {
        return features.require(gate, loc, feature, name);
    }
    /// Of the errors that -r turns into warnings.
    ir::Severity relaxableSeverity() const {
        return options.glsl.relaxedErrors ? ir::Severity::Warning : ir::Severity::Error;
    }
    /// For a rule that glslang does not enforce and that a valid module does not need: an error where Kiln only
    /// validates, and a warning in a build of SPIR-V.
    template <class... Arguments>
    void reportPedantic(const ir::DiagnosticKind& advice, ir::SourceLoc loc, const Arguments&... arguments) const {
        diagnostics.reportAs(features.isSpirv() ? ir::Severity::Warning : ir::Severity::Error, advice, loc,
                             arguments...);
    }
    /// A function is checked once it has been read, so the `#extension` directives within it are applied by position.
    void moveTo(ir::SourceLoc loc) {
        if (features.hasHistory() && loc)
            features.rewindTo(compilation.sources, loc);
    }

    /// Asks for an execution mode without operands, once.
    void addMode(spv::ExecutionMode mode);

    ir::Node* localDeclaration(Syntax declaration) override;
};

} // namespace kiln::front::glsl
