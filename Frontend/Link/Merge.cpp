// Several sources of one stage become one unit.
#include "Ast/Walk.h"
#include "Link/Interface.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

KILN_ERROR(DefinedTwice, "'{}' is defined in two sources of one stage");
KILN_ERROR(ContradictoryLayouts, "the sources of one stage disagree about {}");

template <class T>
void append(ir::Arena& arena, ir::ArenaList<T>& list, const ir::ArenaList<T>& more) {
    for (const T& element : more)
        list.push(arena, element);
}

void mergeLayouts(ir::Compilation& compilation, ir::StageLayout& layout, const ir::StageLayout& other) {
    const auto merge = [&]<class T>(T& mine, T theirs, T unset, std::string_view what) {
        if (mine == unset)
            mine = theirs;
        else if (theirs != unset && theirs != mine)
            compilation.diagnostics.report(ContradictoryLayouts, {}, what);
    };
    constexpr uint32_t unset = ir::StageLayout::unset;
    merge(layout.invocations, other.invocations, unset, "the number of invocations");
    merge(layout.vertices, other.vertices, unset, "the number of vertices");
    merge(layout.primitives, other.primitives, unset, "the number of primitives");
    merge(layout.views, other.views, unset, "the number of views");
    merge(layout.inputPrimitive, other.inputPrimitive, ir::Primitive::None, "the input primitive");
    merge(layout.outputPrimitive, other.outputPrimitive, ir::Primitive::None, "the output primitive");
    merge(layout.spacing, other.spacing, ir::VertexSpacing::None, "the vertex spacing");
    merge(layout.order, other.order, ir::VertexOrder::None, "the vertex order");
    merge(layout.depth, other.depth, ir::DepthLayout::None, "the depth layout");
    for (size_t axis = 0; axis < 3; ++axis) {
        merge(layout.localSize[axis], other.localSize[axis], unset, "the workgroup size");
        merge(layout.localSizeIds[axis], other.localSizeIds[axis], unset, "the workgroup size's constant ids");
    }
    layout.blendEquations |= other.blendEquations;
    for (const ir::ExecutionMode& mode : other.modes)
        if (!layout.has(mode.mode))
            layout.modes.push(compilation.arena, mode);
    for (size_t i = 0; i < other.feedbackBuffers.size(); ++i) {
        if (i == layout.feedbackBuffers.size())
            layout.feedbackBuffers.push(compilation.arena, {});
        ir::FeedbackBuffer& buffer = layout.feedbackBuffers[i];
        merge(buffer.stride, other.feedbackBuffers[i].stride, unset, "a transform feedback stride");
        buffer.extent = std::max(buffer.extent, other.feedbackBuffers[i].extent);
        buffer.alignment = std::max(buffer.alignment, other.feedbackBuffers[i].alignment);
    }
}

/// Blocks of different storage may share a name.
uint64_t keyOf(const ir::Variable& variable) {
    return uint64_t{interfaceName(variable).id()} << 8 |
           (isBlock(variable) ? static_cast<uint64_t>(variable.qualifiers.storage) : 0);
}

void mergeGlobals(ir::Compilation& compilation, ir::Unit& unit, const ir::Unit& other) {
    ir::HashMap<uint64_t, ir::Variable*> known;
    for (const auto* list : {&unit.globals, &unit.builtins})
        for (ir::Variable* variable : *list)
            known.emplace(keyOf(*variable), variable);
    for (const auto* list : {&other.globals, &other.builtins}) {
        for (ir::Variable* variable : *list) {
            const auto found = known.find(keyOf(*variable));
            if (found == known.end()) {
                (list == &other.globals ? unit.globals : unit.builtins).push(compilation.arena, variable);
            } else if (!variable->linkedTo) {
                ir::Variable& first = *found->second;
                matchDeclarations(compilation, first, unit.stage, *variable, unit.stage);
                variable->linkedTo = &first;
                first.flags.add(variable->flags & ir::VariableFlag::Used);
                first.value = first.value ? first.value : variable->value;
                for (const auto field : {&ir::Layout::binding, &ir::Layout::location})
                    if (first.qualifiers.layout.*field == ir::Layout::unset)
                        first.qualifiers.layout.*field = variable->qualifiers.layout.*field;
            }
        }
    }
}

void linkFunctions(ir::Compilation& compilation, const ir::Unit& unit) {
    ir::HashMap<std::string_view, ir::Function*> definitions;
    for (const ir::Node* node : unit.nodes)
        if (const auto* definition = node->as<ir::FunctionDefinition>())
            if (!definitions.emplace(definition->function->mangledName, definition->function).second)
                compilation.diagnostics.report(DefinedTwice, definition->function->loc, definition->function->name);
    const auto linkCall = [&](ir::Node& node) {
        const auto* call = node.as<ir::Call>();
        if (call && !call->function->isDefined)
            if (const auto found = definitions.find(call->function->mangledName); found != definitions.end())
                call->function->linkedTo = found->second;
        return true;
    };
    for (ir::Node* node : unit.nodes)
        ir::walk(codeOf(node), linkCall);
}

} // namespace

void sizeMergedIoArrays(ir::Compilation& compilation, ir::Unit& unit) {
    if (unit.stage != Stage::Geometry && unit.stage != Stage::TessControl)
        return;
    for (const ir::Variable* variable : unit.globals) {
        const ir::Type* type = variable->type;
        const uint32_t required = requiredIoArraySize(compilation.options, *unit.entryPoints[0], *variable);
        if (!type->isArray() || !isArrayedIo(variable->qualifiers, unit.stage) || required == 0)
            continue;
        if (type->isUnsizedArray() ? type->arraySize() > required : type->arraySize() != required)
            compilation.diagnostics.report(ContradictoryLayouts, variable->loc, "the number of vertices");
        else if (type->isUnsizedArray())
            *type->implicitSize = {.size = required, .isFixed = true};
    }
}

void mergeUnits(ir::Compilation& compilation, ir::Unit& unit, ir::Unit& other) {
    ir::Arena& arena = compilation.arena;
    ir::EntryPoint& entry = *unit.entryPoints[0];
    entry.function = entry.function ? entry.function : other.entryPoints[0]->function;
    mergeLayouts(compilation, entry.layout, other.entryPoints[0]->layout);
    mergeGlobals(compilation, unit, other);
    append(arena, unit.nodes, other.nodes);
    linkFunctions(compilation, unit);
    unifyStructures(compilation, unit);

    unit.version = std::max(unit.version, other.version);
    if (other.profile == ir::Profile::Compatibility)
        unit.profile = other.profile;
    append(arena, unit.implicitSizes, other.implicitSizes);
    append(arena, unit.spirvCapabilities, other.spirvCapabilities);
    append(arena, unit.spirvExtensions, other.spirvExtensions);
    append(arena, unit.requestedExtensions, other.requestedExtensions);
    std::ranges::sort(unit.requestedExtensions);
    unit.requestedExtensions.truncate(unit.requestedExtensions.size() -
                                      std::ranges::unique(unit.requestedExtensions).size());
    for (const auto flag :
         {&ir::Unit::usesStorageBufferClass, &ir::Unit::usesVulkanMemoryModel, &ir::Unit::usesVariablePointers,
          &ir::Unit::usesPhysicalStorage, &ir::Unit::usesReplicatedComposites})
        unit.*flag = unit.*flag || other.*flag;
}

} // namespace kiln::front
