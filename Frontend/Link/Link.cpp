#include "Link/Link.h"

#include "Link/Steps.h"

namespace kiln::front {
namespace {

KILN_ERROR(UnitsCannotLink, "cannot link {}");

void settleImplicitSizes(ir::Unit& unit) {
    for (ir::ImplicitSize* size : unit.implicitSizes) {
        if (size->isFixed || size->isRuntime)
            continue;
        if (size->isVariablyIndexed)
            size->isRuntime = true;
        else
            *size = {.size = std::max(size->size, 1U), .isFixed = true};
    }
}

std::string_view obstacleToMerging(const ir::Unit& unit, const ir::Unit& other) {
    if (unit.language == Language::Hlsl || other.language == Language::Hlsl)
        return "an HLSL source with another source of its stage";
    if ((unit.profile == ir::Profile::Es) != (other.profile == ir::Profile::Es))
        return "ESSL with desktop GLSL";
    return unit.profile == ir::Profile::Es ? "several ESSL sources of one stage" : "";
}

} // namespace

std::vector<ir::Unit*> link(ir::Compilation& compilation, std::span<ir::Unit* const> units) {
    if (compilation.options.glsl.relaxedVulkan.enabled)
        unifyImplicitBlocks(compilation, units);
    std::vector<ir::Unit*> stages;
    for (ir::Unit* unit : units) {
        const auto sameStage = std::ranges::find(stages, unit->stage, &ir::Unit::stage);
        if (sameStage == stages.end())
            stages.push_back(unit);
        else if (const std::string_view obstacle = obstacleToMerging(**sameStage, *unit); !obstacle.empty())
            compilation.diagnostics.report(UnitsCannotLink, {}, obstacle);
        else
            mergeUnits(compilation, **sameStage, *unit);
    }
    std::ranges::sort(stages, {}, &ir::Unit::stage);
    for (ir::Unit* stage : stages) {
        checkCalls(compilation, *stage);
        if (stage->language == Language::Glsl)
            sizeMergedIoArrays(compilation, *stage);
    }
    if (stages.size() > 1)
        checkStageInterfaces(compilation, stages);
    for (ir::Unit* stage : stages) {
        settleImplicitSizes(*stage);
        if (stage->language == Language::Glsl)
            completeStage(compilation, *stage);
    }
    return stages;
}

void assignInterfaces(ir::Compilation& compilation, std::span<ir::Unit* const> stages) {
    for (ir::Unit* stage : stages) {
        if (stage->language != Language::Glsl || !compilation.options.target.isSpirv())
            continue;
        if (compilation.options.bindings.combineTexturesAndSamplers)
            combineTexturesAndSamplers(compilation, *stage);
        assignBindings(compilation, *stage);
        assignLocations(compilation, *stage);
        prepareForSpirv(compilation, *stage);
    }
    if (compilation.options.link.trimInterfaces && !compilation.diagnostics.hasErrors()) {
        const std::vector<ir::Unit*> pipeline = pipelineOf(stages);
        for (size_t i = 1; i < pipeline.size(); ++i)
            trimInterface(compilation, *pipeline[i - 1], *pipeline[i]);
    }
}

} // namespace kiln::front
