#include "Frontend.h"

#include "Check/Analyses.h"
#include "GLSL/Glsl.h"
#include "HLSL/Hlsl.h"
#include "Link/Link.h"

namespace kiln::front {

ir::Unit* checkSource(ir::Compilation& compilation, const Source& source, IncludeResolver& includes) {
    ir::Unit* unit =
        (source.language == Language::Glsl ? glsl::checkSource : hlsl::checkSource)(compilation, source, includes);
    // The tree dump shows the marks before linking too.
    if (compilation.options.outputs.tree && !compilation.diagnostics.hasErrors())
        propagatePrecise(compilation, *unit);
    return unit;
}

std::vector<ir::Unit*> linkUnits(ir::Compilation& compilation, std::span<ir::Unit* const> units,
                                 const StagesVisitor& onLinked) {
    std::vector<ir::Unit*> stages = link(compilation, units);
    if (compilation.diagnostics.hasErrors())
        return stages;
    for (ir::Unit* stage : stages)
        propagatePrecise(compilation, *stage);
    if (onLinked)
        onLinked(stages);
    assignInterfaces(compilation, stages);
    if (!compilation.diagnostics.hasErrors())
        for (ir::Unit* stage : stages)
            checkBindingAliases(compilation, *stage);
    return stages;
}

} // namespace kiln::front
