#include "Dump/TypeDump.h"
#include "Link/Interface.h"
#include "Link/Steps.h"

#include <string>

namespace kiln::front {
namespace {

KILN_ERROR(StageLacks, "the {} stage needs {}");
KILN_ERROR(StageConflict, "a stage cannot have {}");
KILN_ERROR(BadFeedbackStride, "the stride of transform feedback buffer {} must be {} {}");

using ir::Layout;
using ir::Qualifier;
using ir::Storage;
using ir::Variable;
using Mode = spv::ExecutionMode;

constexpr uint32_t unset = ir::StageLayout::unset;

/// The order of a module's execution modes; others follow in the source's order.
constexpr Mode modeOrder[] = {Mode::SubgroupUniformControlFlowKHR,
                              Mode::MaximallyReconvergesKHR,
                              Mode::QuadDerivativesKHR,
                              Mode::RequireFullQuadsKHR,
                              Mode::Xfb,
                              Mode::PixelCenterInteger,
                              Mode::OriginUpperLeft,
                              Mode::OriginLowerLeft,
                              Mode::EarlyFragmentTests,
                              Mode::EarlyAndLateFragmentTestsAMD,
                              Mode::PostDepthCoverage,
                              Mode::NonCoherentColorAttachmentReadEXT,
                              Mode::NonCoherentDepthAttachmentReadEXT,
                              Mode::NonCoherentStencilAttachmentReadEXT,
                              Mode::NonCoherentTileAttachmentReadQCOM,
                              Mode::DepthReplacing,
                              Mode::StencilRefReplacingEXT,
                              Mode::DepthGreater,
                              Mode::DepthLess,
                              Mode::DepthUnchanged};

std::string_view missingLayout(const ir::StageLayout& layout, Stage stage) {
    const bool emits = stage == Stage::Geometry || stage == Stage::Mesh;
    if (stage == Stage::TessControl && layout.vertices == unset)
        return "'layout(vertices = N) out;'";
    if ((stage == Stage::TessEvaluation || stage == Stage::Geometry) && layout.inputPrimitive == ir::Primitive::None)
        return "an input primitive, such as 'layout(triangles) in;'";
    if (emits && layout.outputPrimitive == ir::Primitive::None)
        return "an output primitive, such as 'layout(points) out;'";
    if (emits && layout.vertices == unset)
        return "'layout(max_vertices = N) out;'";
    if (stage == Stage::Mesh && layout.primitives == unset)
        return "'layout(max_primitives = N) out;'";
    if (layout.has(Mode::PostDepthCoverage) && !layout.has(Mode::EarlyFragmentTests))
        return "'layout(early_fragment_tests) in;' for 'post_depth_coverage'";
    return "";
}

template <class Test>
void allowAtMostOne(ir::Compilation& compilation, const ir::Unit& unit, std::string_view what, Test test) {
    bool hasOne = false;
    for (const Variable* variable : unit.globals)
        if (test(*variable) && std::exchange(hasOne, true))
            compilation.diagnostics.report(StageConflict, variable->loc, what);
}

bool usesBuiltin(const ir::Unit& unit, std::string_view name) {
    return std::ranges::any_of(unit.builtins, [name](const Variable* each) {
        return each->name == name && each->has(ir::VariableFlag::Used);
    });
}

void checkFragmentOutputs(ir::Compilation& compilation, const ir::Unit& unit) {
    const Variable* unlocated = nullptr;
    unsigned count = 0;
    bool usesOwn = false;
    for (const Variable* variable : unit.globals) {
        if (variable->qualifiers.storage != Storage::Output || isBuiltin(*variable))
            continue;
        ++count;
        usesOwn = usesOwn || variable->has(ir::VariableFlag::Used);
        unlocated = hasLocation(*variable) ? unlocated : variable;
    }
    if (unit.profile == ir::Profile::Es && count > 1 && unlocated)
        compilation.diagnostics.report(StageLacks, unlocated->loc, "fragment",
                                       "a location on each output, if it has several");
    if (usesOwn + usesBuiltin(unit, "gl_FragColor") + usesBuiltin(unit, "gl_FragData") > 1)
        compilation.diagnostics.report(StageConflict, {},
                                       "more than one of gl_FragColor, gl_FragData and outputs of its own");
}

/// Vulkan lets an entry point use one variable of each storage that a ray brings with it.
void checkIncomingData(ir::Compilation& compilation, const ir::Unit& unit) {
    constexpr std::pair<Storage, std::string_view> incoming[] = {
        {Storage::RayPayloadIn, "two incoming payloads in use"},
        {Storage::HitAttribute, "two hit attributes in use"},
        {Storage::CallableDataIn, "two variables of incoming callable data in use"}};
    const std::vector<bool> isLive = findLiveVariables(compilation, unit);
    for (const auto& [storage, what] : incoming)
        allowAtMostOne(compilation, unit, what, [&, wanted = storage](const Variable& each) {
            return each.qualifiers.storage == wanted && isLive[each.index];
        });
}

void checkGlobals(ir::Compilation& compilation, const ir::Unit& unit) {
    if (!unit.requests("GL_NV_push_constant_bank"))
        allowAtMostOne(compilation, unit, "two push constant blocks",
                       [](const Variable& each) { return each.qualifiers.has(Qualifier::PushConstant); });
    allowAtMostOne(compilation, unit, "two shader record blocks",
                   [](const Variable& each) { return each.qualifiers.has(Qualifier::ShaderRecord); });
    allowAtMostOne(compilation, unit, "two task payloads", [](const Variable& each) {
        return each.qualifiers.has(Qualifier::PerTask) || each.qualifiers.storage == Storage::TaskPayload;
    });
    const auto hasShared = [&](bool asBlock) {
        return std::ranges::any_of(unit.globals, [asBlock](const Variable* each) {
            return each->qualifiers.storage == Storage::Shared && isBlock(*each) == asBlock;
        });
    };
    if (hasShared(true) && hasShared(false))
        compilation.diagnostics.report(StageConflict, {}, "shared variables both inside and outside blocks");
    if (unit.stage == Stage::Fragment)
        checkFragmentOutputs(compilation, unit);
    else if (unit.stage >= Stage::Intersection && unit.stage <= Stage::Callable && compilation.options.target.isSpirv())
        checkIncomingData(compilation, unit);
}

/// GLSL 4.60 section 4.4.2.1.
void completeFeedbackBuffers(ir::Compilation& compilation, ir::StageLayout& layout) {
    const auto greatest =
        static_cast<uint32_t>(4 * compilation.options.glsl.limits[Limit::MaxTransformFeedbackInterleavedComponents]);
    for (size_t i = 0; i < layout.feedbackBuffers.size(); ++i) {
        ir::FeedbackBuffer& buffer = layout.feedbackBuffers[i];
        const uint32_t needed = (buffer.extent + buffer.alignment - 1) / buffer.alignment * buffer.alignment;
        if (buffer.stride == unset)
            buffer.stride = needed;
        if (buffer.stride < needed)
            compilation.diagnostics.report(BadFeedbackStride, {}, i, "at least", needed);
        else if (buffer.stride % buffer.alignment != 0)
            compilation.diagnostics.report(BadFeedbackStride, {}, i, "a multiple of", buffer.alignment);
        else if (buffer.stride > greatest)
            compilation.diagnostics.report(BadFeedbackStride, {}, i, "at most", greatest);
    }
}

/// The stream and the feedback buffer that every output has by default are decorated only if the shader uses them.
void settleOutputLayouts(const ir::Unit& unit, const ir::StageLayout& stage) {
    std::vector<Layout*> layouts;
    for (const auto* list : {&unit.globals, &unit.builtins}) {
        for (Variable* variable : *list) {
            if (variable->qualifiers.storage != Storage::Output)
                continue;
            Layout& layout = *layouts.emplace_back(&variable->qualifiers.layout);
            if (layout.xfbBuffer == unset && isBlock(*variable))
                layout.xfbBuffer = 0;
            if (layout.xfbBuffer != unset && stage.has(Mode::Xfb))
                layout.xfbStride = layout.xfbBuffer < stage.feedbackBuffers.size()
                                       ? stage.feedbackBuffers[layout.xfbBuffer].stride
                                       : 0;
            if (isBlock(*variable))
                for (ir::Member& member : structureOf(*variable)->members)
                    layouts.push_back(&member.qualifiers.layout);
        }
    }
    const bool usesStreams =
        std::ranges::any_of(layouts, [](const Layout* each) { return each->stream != 0 && each->stream != unset; });
    const bool usesFeedback = stage.has(Mode::Xfb);
    for (Layout* layout : layouts) {
        layout->stream = usesStreams ? layout->stream : unset;
        layout->xfbBuffer = usesFeedback ? layout->xfbBuffer : unset;
    }
}

} // namespace

void completeStage(ir::Compilation& compilation, ir::Unit& unit) {
    ir::EntryPoint& entry = *unit.entryPoints[0];
    ir::StageLayout& layout = entry.layout;
    if (!compilation.options.link.compileOnly) {
        if (!entry.function)
            compilation.diagnostics.report(StageLacks, {}, ir::stageName(unit.stage),
                                           "an entry point, 'void " + compilation.options.entryFunction() + "()'");
        if (const std::string_view missing = missingLayout(layout, unit.stage); !missing.empty())
            compilation.diagnostics.report(StageLacks, {}, ir::stageName(unit.stage), missing);
    }
    checkGlobals(compilation, unit);
    completeFeedbackBuffers(compilation, layout);
    if (unit.stage == Stage::Geometry && layout.invocations == unset)
        layout.invocations = 1;
    if (unit.stage == Stage::TessEvaluation && layout.spacing == ir::VertexSpacing::None)
        layout.spacing = ir::VertexSpacing::Equal;
    if (unit.stage == Stage::TessEvaluation && layout.order == ir::VertexOrder::None)
        layout.order = ir::VertexOrder::CounterClockwise;
}

void prepareForSpirv(ir::Compilation& compilation, ir::Unit& unit) {
    ir::StageLayout& layout = unit.entryPoints[0]->layout;
    if (unit.stage <= Stage::Geometry)
        settleOutputLayouts(unit, layout);
    if (unit.stage == Stage::Fragment && !layout.has(Mode::OriginUpperLeft))
        layout.modes.push(compilation.arena, {Mode::OriginLowerLeft});
    if (layout.depth > ir::DepthLayout::Any)
        layout.modes.push(compilation.arena, {layout.depth == ir::DepthLayout::Greater ? Mode::DepthGreater
                                              : layout.depth == ir::DepthLayout::Less  ? Mode::DepthLess
                                                                                       : Mode::DepthUnchanged});
    std::ranges::stable_sort(layout.modes, {},
                             [](const ir::ExecutionMode& each) { return std::ranges::find(modeOrder, each.mode); });
}

} // namespace kiln::front
