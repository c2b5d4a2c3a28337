#include "GLSL/Finish.h"

#include "Dump/TypeDump.h"
#include "GLSL/Declarations/OpaqueMembers.h"
#include "GLSL/Declarations/Qualifiers.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Variables/BuiltinVariables.h"
#include "Link/Interface.h"

#include <string>

namespace kiln::front::glsl {
namespace {

KILN_ERROR(SubgroupVariableNeedsSpirv, "'{}' needs SPIR-V 1.3 or later; choose it with --target-env");
KILN_ERROR(BadDerivativeGroup, "derivatives in {} shaders need {}");

using enum Extension;
using Mode = spv::ExecutionMode;

constexpr Gate gateOf(Stage stage) {
    switch (stage) {
    case Stage::Geometry: return since(150, 320).orWith({EXT_geometry_shader, OES_geometry_shader});
    case Stage::TessControl:
    case Stage::TessEvaluation:
        return since(400, 320).orWith({ARB_tessellation_shader, EXT_tessellation_shader, OES_tessellation_shader});
    case Stage::Compute: return since(430, 310).orWith({ARB_compute_shader});
    case Stage::Task:
    case Stage::Mesh: return with({EXT_mesh_shader, NV_mesh_shader});
    default: return always;
    }
}

void checkDerivativeGroups(Context& context, ir::SourceLoc end) {
    const ir::StageLayout& layout = context.entry.layout;
    const auto size = [&](size_t axis) -> uint64_t {
        return isSet(layout.localSizeIds[axis]) ? 4 : isSet(layout.localSize[axis]) ? layout.localSize[axis] : 1;
    };
    const bool usesQuads = layout.has(Mode::DerivativeGroupQuadsKHR);
    const bool usesLines = layout.has(Mode::DerivativeGroupLinearKHR);
    const std::string_view problem =
        usesQuads && (size(0) % 2 != 0 || size(1) % 2 != 0) ? "an even local_size_x and local_size_y"
        : usesLines && size(0) * size(1) * size(2) % 4 != 0 ? "a workgroup size that is a multiple of 4"
        : !usesQuads && !usesLines && context.features.enabled(KHR_compute_shader_derivatives)
            ? "the layout 'derivative_group_quadsKHR' or 'derivative_group_linearKHR'"
            : "";
    if (!problem.empty())
        context.diagnostics.report(BadDerivativeGroup, end, ir::stageName(context.stage), problem);
}

/// A passthrough geometry shader emits what it receives.
void completePassthrough(ir::StageLayout& layout) {
    using ir::Primitive;
    const Primitive input = layout.inputPrimitive;
    if (input != Primitive::Points && input != Primitive::Lines && input != Primitive::Triangles)
        return;
    if (layout.outputPrimitive == Primitive::None)
        layout.outputPrimitive = input == Primitive::Points  ? input
                                 : input == Primitive::Lines ? Primitive::LineStrip
                                                             : Primitive::TriangleStrip;
    if (!isSet(layout.vertices))
        layout.vertices = input == Primitive::Points ? 1 : input == Primitive::Lines ? 2 : 3;
}

void noteReplacedValues(Context& context) {
    for (const ir::Variable* variable : context.unit.builtins) {
        const ir::Builtin* builtin = variable->qualifiers.builtin;
        if (!builtin || !variable->has(ir::VariableFlag::Used))
            continue;
        if (builtin->id == spv::BuiltIn::FragDepth)
            context.addMode(Mode::DepthReplacing);
        else if (builtin->id == spv::BuiltIn::FragStencilRefEXT)
            context.addMode(Mode::StencilRefReplacingEXT);
    }
}

void checkSubgroupVariables(Context& context, ir::SourceLoc end) {
    for (const ir::Variable* variable : context.unit.builtins)
        if (variable->has(ir::VariableFlag::Used) &&
            (variable->name.text().starts_with("gl_Subgroup") || variable->name == "gl_NumSubgroups"))
            context.diagnostics.report(SubgroupVariableNeedsSpirv, end, variable->name);
}

/// A module must not declare the builtins of extensions that the source does not use.
void hideDisabledMembers(Context& context) {
    for (const ir::Variable* block : context.declarations.builtinBlocks) {
        for (ir::Member& member : structureOf(*block)->members) {
            const Gate& gate = *static_cast<const Gate*>(member.detail);
            const bool isOfExtension = member.qualifiers.builtin->id > spv::BuiltIn::InstanceIndex;
            if (isOfExtension && !context.allows(gate) && !context.unit.requests(infoOf(gate.extensions()[0]).name))
                member.isHidden = true;
        }
    }
}

} // namespace

void finishUnit(Context& context, ir::SourceLoc end) {
    ir::Unit& unit = context.unit;
    unit.version = context.version();
    unit.profile = static_cast<ir::Profile>(context.features.profile());
    for (const Extension extension : context.features.requested())
        unit.requestedExtensions.push(context.arena, infoOf(extension).name);

    if (const Gate gate = gateOf(context.stage); !context.allows(gate))
        context.require(gate, end, "a " + std::string(ir::stageName(context.stage)) + " shader");
    if (workgroupStages.has(context.stage))
        checkDerivativeGroups(context, end);
    if (context.stage == Stage::Geometry && context.features.enabled(NV_geometry_shader_passthrough))
        completePassthrough(context.entry.layout);
    if (context.stage == Stage::Fragment)
        noteReplacedValues(context);
    if (context.features.isSpirv())
        hideDisabledMembers(context);
    // A call of a subgroup function has said the same already.
    if (context.features.isSpirv() && context.options.target.spirv < SpirvVersion::V1_3 &&
        !context.diagnostics.hasErrors())
        checkSubgroupVariables(context, end);
    if (context.options.glsl.relaxedVulkan.enabled && !context.diagnostics.hasErrors())
        separateOpaqueMembers(context);

    // OpenGL counts these two as active, used or not.
    if (context.stage == Stage::Vertex && !context.features.isVulkan()) {
        for (const std::string_view name : {"gl_VertexID", "gl_InstanceID"}) {
            const Symbol* symbol = findBuiltin(context, context.names.intern(name));
            if (symbol && context.allows(*stateOf(*symbol->variable).gate))
                listBuiltin(context, *symbol->variable);
        }
    }
}

} // namespace kiln::front::glsl
