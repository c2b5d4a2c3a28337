#include "Lower/EntryPoints.h"

#include "Lower/Constants.h"
#include "Lower/Functions.h"
#include "Lower/Variables.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

using Mode = spv::ExecutionMode;
constexpr Word unstated = ir::StageLayout::unset;

struct StageModel {
    spv::ExecutionModel model;
    spv::Capability capability;
};

StageModel modelOf(const ir::Unit& unit, Stage stage) {
    using Model = spv::ExecutionModel;
    using spv::Capability;
    const bool isNvMesh = unit.requests("GL_NV_mesh_shader") && !unit.requests("GL_EXT_mesh_shader");
    switch (stage) {
    case Stage::Vertex: return {Model::Vertex, Capability::Shader};
    case Stage::TessControl: return {Model::TessellationControl, Capability::Tessellation};
    case Stage::TessEvaluation: return {Model::TessellationEvaluation, Capability::Tessellation};
    case Stage::Geometry: return {Model::Geometry, Capability::Geometry};
    case Stage::Fragment: return {Model::Fragment, Capability::Shader};
    case Stage::Compute: return {Model::GLCompute, Capability::Shader};
    case Stage::Task:
        return isNvMesh ? StageModel{Model::TaskNV, Capability::MeshShadingNV}
                        : StageModel{Model::TaskEXT, Capability::MeshShadingEXT};
    case Stage::Mesh:
        return isNvMesh ? StageModel{Model::MeshNV, Capability::MeshShadingNV}
                        : StageModel{Model::MeshEXT, Capability::MeshShadingEXT};
    default:
        return {Model(word(Model::RayGenerationKHR) + word(stage) - word(Stage::RayGeneration)),
                unit.requests("GL_NV_ray_tracing") ? Capability::RayTracingNV : Capability::RayTracingKHR};
    }
}

bool hasWorkgroup(Stage stage) { return stage == Stage::Compute || stage == Stage::Task || stage == Stage::Mesh; }

/// Those that glslang writes before the modes of a stage.
bool comesFirst(Mode mode) {
    return mode == Mode::SubgroupUniformControlFlowKHR || mode == Mode::MaximallyReconvergesKHR ||
           mode == Mode::QuadDerivativesKHR || mode == Mode::RequireFullQuadsKHR || mode == Mode::Xfb ||
           mode == Mode::Shader64BitIndexingEXT;
}

bool groupsDerivatives(Mode mode) {
    return mode == Mode::DerivativeGroupQuadsKHR || mode == Mode::DerivativeGroupLinearKHR;
}

bool refinesOutput(Mode mode) {
    return mode == Mode::DepthGreater || mode == Mode::DepthLess || mode == Mode::DepthUnchanged ||
           (mode >= Mode::StencilRefUnchangedFrontAMD && mode <= Mode::StencilRefLessBackAMD);
}

class ModeWriter {
public:
    ModeWriter(Context& context, const LoweredEntryPoint& entry)
        : context_(context), entry_(entry), layout_(entry.source->layout) {}

    void write() {
        addStatedModes(comesFirst);
        addStageModes();
        for (const ir::ExecutionMode& mode : layout_.modes) {
            if (refinesOutput(mode.mode))
                addRequired();
            if (!comesFirst(mode.mode) && !groupsDerivatives(mode.mode))
                addStated(mode);
        }
        addRequired();
    }

private:
    void add(Mode mode, Words operands = {}) { context_.module.addExecutionMode(entry_.function->id, mode, operands); }
    void addCount(Mode mode, Word count) {
        if (count != unstated)
            add(mode, {count});
    }

    void addStated(const ir::ExecutionMode& mode) {
        WordList operands;
        for (const ir::Expr* operand : mode.operands) {
            if (mode.takesIds)
                operands.push(lowerConstantExpression(context_, operand));
            else
                appendLiteral(operands, operand);
        }
        if (groupsDerivatives(mode.mode) && context_.unit.requests("GL_NV_compute_shader_derivatives"))
            context_.module.addExtension("SPV_NV_compute_shader_derivatives");
        add(mode.mode, operands);
    }

    void addStatedModes(bool (*isWanted)(Mode)) {
        for (const ir::ExecutionMode& mode : layout_.modes)
            if (isWanted(mode.mode))
                addStated(mode);
    }

    void addRequired() {
        if (std::exchange(addedRequired_, true))
            return;
        const Stage stage = entry_.source->stage;
        for (const Mode mode : context_.requiredModes) {

            const bool applies = context_.unit.entryPoints.size() == 1 ||
                                 (groupsDerivatives(mode) ? hasWorkgroup(stage) : stage == Stage::Fragment);
            if (applies && !layout_.has(mode))
                add(mode);
        }
    }

    void addInputPrimitive() {
        using enum ir::Primitive;
        constexpr std::pair<ir::Primitive, Mode> modes[] = {{Points, Mode::InputPoints},
                                                            {Lines, Mode::InputLines},
                                                            {LinesAdjacency, Mode::InputLinesAdjacency},
                                                            {Triangles, Mode::Triangles},
                                                            {TrianglesAdjacency, Mode::InputTrianglesAdjacency},
                                                            {Quads, Mode::Quads},
                                                            {Isolines, Mode::Isolines}};
        const bool isControl = entry_.source->stage == Stage::TessControl;
        const ir::Primitive wanted =
            isControl && layout_.inputPrimitive == None ? layout_.outputPrimitive : layout_.inputPrimitive;
        for (const auto& [primitive, mode] : modes)
            if (primitive == wanted)
                add(mode);
    }

    void addOutputPrimitive() {
        using enum ir::Primitive;
        constexpr std::pair<ir::Primitive, Mode> modes[] = {{Points, Mode::OutputPoints},
                                                            {LineStrip, Mode::OutputLineStrip},
                                                            {TriangleStrip, Mode::OutputTriangleStrip},
                                                            {Lines, Mode::OutputLinesEXT},
                                                            {Triangles, Mode::OutputTrianglesEXT}};
        for (const auto& [primitive, mode] : modes)
            if (primitive == layout_.outputPrimitive)
                add(mode);
    }

    void addTessellation() {
        constexpr Mode spacings[] = {Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd};
        if (entry_.source->stage == Stage::TessControl)
            addCount(Mode::OutputVertices, layout_.vertices);
        addInputPrimitive();
        if (layout_.spacing != ir::VertexSpacing::None)
            add(spacings[word(layout_.spacing) - 1]);
        if (layout_.order != ir::VertexOrder::None)
            add(layout_.order == ir::VertexOrder::Clockwise ? Mode::VertexOrderCw : Mode::VertexOrderCcw);
    }

    void addLocalSize() {
        if (layout_.has(Mode::TileShadingRateQCOM))
            return;
        if (entry_.localSizeIds[0])
            return add(Mode::LocalSizeId, entry_.localSizeIds);
        std::array<Word, 3> size = layout_.localSize;
        std::ranges::replace(size, unstated, 1);
        add(Mode::LocalSize, size);
    }

    void addStageModes() {
        const Stage stage = entry_.source->stage;
        if (hasWorkgroup(stage))
            addLocalSize();
        addStatedModes(groupsDerivatives);
        if (stage == Stage::TessControl || stage == Stage::TessEvaluation) {
            addTessellation();
        } else if (stage == Stage::Geometry) {
            addInputPrimitive();
            add(Mode::Invocations, {layout_.invocations == unstated ? 1 : layout_.invocations});
            addOutputPrimitive();
            addCount(Mode::OutputVertices, layout_.vertices);
        } else if (stage == Stage::Mesh) {
            addCount(Mode::OutputVertices, layout_.vertices);
            addCount(Mode::OutputPrimitivesEXT, layout_.primitives);
            addOutputPrimitive();
        }
    }

    Context& context_;
    const LoweredEntryPoint& entry_;
    const ir::StageLayout& layout_;
    bool addedRequired_ = false;
};

/// Before SPIR-V 1.6, a constant decorated WorkgroupSize overrides the literal LocalSize.
void specializeLocalSize(Context& context, LoweredEntryPoint& entry) {
    const ir::StageLayout& layout = entry.source->layout;
    const bool hasExpressions =
        std::ranges::any_of(layout.localSizeExpressions, [](const ir::Expr* size) { return size; });
    const bool hasIds = std::ranges::count(layout.localSizeIds, unstated) != 3;
    const bool prefersIds = hasIds || entry.source->stage == Stage::Task || entry.source->stage == Stage::Mesh;
    if (!hasExpressions && !(prefersIds && context.targets(1, 6)))
        return;
    std::array<Id, 3> sizes{};
    for (std::size_t axis = 0; axis < sizes.size(); ++axis)
        sizes[axis] = localSizeConstant(context, layout, axis);
    if (context.targets(1, 6)) {
        entry.localSizeIds = sizes;
        return;
    }
    Module& module = context.module;
    const Id size =
        module.addGlobal(spv::Op::SpecConstantComposite, module.vectorType(module.typeOf(sizes[0]), 3), sizes);
    module.decorate(size, spv::Decoration::BuiltIn, {word(spv::BuiltIn::WorkgroupSize)});
}

} // namespace

LoweredEntryPoint declareEntryPoint(Context& context, const ir::EntryPoint& entry) {
    const spv::Capability capability = modelOf(context.unit, entry.stage).capability;
    context.module.addCapability(capability);
    if (capability == spv::Capability::RayTracingKHR)
        context.module.addExtension("SPV_KHR_ray_tracing");
    LoweredEntryPoint lowered{&entry, declareFunction(context, entry.function)};
    specializeLocalSize(context, lowered);
    return lowered;
}

void finishEntryPoint(Context& context, const LoweredEntryPoint& entry) {
    const ir::EntryPoint& source = *entry.source;
    ModeWriter(context, entry).write();

    // With several entry points, legalization adds what each one's code uses.
    std::vector<Id> interface;
    for (const ir::Variable* variable : source.interface)
        if (const Id id = declareVariable(context, variable); std::ranges::binary_search(context.interface, id))
            interface.push_back(id);
    const spv::ExecutionModel model = modelOf(context.unit, source.stage).model;
    context.module.addEntryPoint(model, entry.function->id, source.name.text()).variables =
        context.unit.entryPoints.size() == 1 ? context.interface : interface;
}

} // namespace kiln::spirv
