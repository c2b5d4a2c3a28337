// Bindings and locations for GLSL: the shifts, and the automatic ones.
#include "Link/Interface.h"
#include "Link/Steps.h"

#include <optional>

namespace kiln::front {
namespace {

KILN_ERROR(BindingOutOfRange, "the shift puts the binding of '{}' out of range");

using ir::Layout;
using ir::Storage;
using ir::Variable;

/// The numbers that are taken in one descriptor set, or among one kind of location.
class Slots {
public:
    void take(uint64_t first, uint64_t count) {
        const Range range{first, first + count};
        taken_.insert(std::ranges::upper_bound(taken_, range), range);
    }

    uint32_t takeFree(uint64_t from, uint64_t count) {
        for (const auto& [first, end] : taken_)
            if (first < from + count && end > from)
                from = end;
        take(from, count);
        return static_cast<uint32_t>(std::min<uint64_t>(from, INT32_MAX));
    }

private:
    using Range = std::pair<uint64_t, uint64_t>;
    std::vector<Range> taken_; ///< sorted
};

std::optional<ResourceClass> resourceClassOf(const Variable& variable) {
    const ir::Qualifiers& qualifiers = variable.qualifiers;
    const ir::Type* element = variable.type->withoutArrays();
    if ((qualifiers.storage != Storage::Uniform && qualifiers.storage != Storage::Buffer) ||
        qualifiers.has(unboundResources))
        return std::nullopt;
    if (element->isStruct()) {
        for (const ir::ExtraDecoration* each = qualifiers.decorations; each; each = each->next)
            if (each->decoration == spv::Decoration::HitObjectShaderRecordBufferNV ||
                each->decoration == spv::Decoration::HitObjectShaderRecordBufferEXT)
                return std::nullopt;
        return qualifiers.storage == Storage::Buffer ? ResourceClass::StorageBuffer : ResourceClass::UniformBuffer;
    }
    if (element->kind == ir::TypeKind::Sampler)
        return ResourceClass::Sampler;
    if (element->kind == ir::TypeKind::AccelerationStructure)
        return ResourceClass::AccelerationStructure;
    if (element->is(ir::ParameterizedKind::Tensor))
        return ResourceClass::Image;
    if (!element->isImage())
        return std::nullopt;
    return element->image.usage == ir::ImageUsage::Storage    ? ResourceClass::Image
           : element->image.usage == ir::ImageUsage::Combined ? ResourceClass::CombinedSampler
                                                              : ResourceClass::Texture;
}

std::optional<int32_t> findShift(const BindingOptions& options, ResourceClass resource, uint32_t set, Stage stage) {
    const BindingShift* best = nullptr;
    for (const BindingShift& shift : options.shifts)
        if (shift.resource == resource && shift.stage.value_or(stage) == stage && shift.set.value_or(set) == set &&
            (shift.set || !best || !best->set))
            best = &shift;
    return best ? std::optional(best->shift) : std::nullopt;
}

/// A combined sampler without a shift of its own counts as a texture.
int64_t shiftOf(const BindingOptions& options, ResourceClass resource, uint32_t set, Stage stage) {
    const std::optional<int32_t> own = findShift(options, resource, set, stage);
    if (!own && resource == ResourceClass::CombinedSampler)
        return shiftOf(options, ResourceClass::Texture, set, stage);
    return own.value_or(0);
}

void chooseSet(const BindingOptions& options, Variable& variable, Stage stage) {
    Layout& layout = variable.qualifiers.layout;
    for (const RegisterBinding& each : options.registers) {
        if (each.stage.value_or(stage) == stage &&
            (variable.name == each.name || interfaceName(variable) == each.name)) {
            layout.set = each.slot.set;
            layout.binding = each.slot.binding;
        }
    }
    if (layout.set != Layout::unset)
        return;
    layout.set = 0;
    for (const DefaultSet& each : options.defaultSets)
        if (each.stage.value_or(stage) == stage)
            layout.set = each.set;
}

void assignUniformLocations(const Options& options, const ir::Unit& unit) {
    const auto isLoose = [&](const Variable* variable) {
        const ir::Type* element = variable->type->withoutArrays();
        return variable->qualifiers.storage == Storage::Uniform && !element->isBlock() &&
               element->kind != ir::TypeKind::AtomicCounter && !isBuiltin(*variable);
    };
    auto next = static_cast<uint64_t>(std::max(options.bindings.uniformLocationBase, 0));
    Slots slots;
    for (const Variable* variable : unit.globals)
        if (isLoose(variable) && hasLocation(*variable))
            slots.take(variable->qualifiers.layout.location, uniformLocationCount(variable->type));
    for (Variable* variable : unit.globals) {
        if (!isLoose(variable) || hasLocation(*variable))
            continue;
        uint32_t& location = variable->qualifiers.layout.location;
        for (const UniformLocation& each : options.bindings.uniformLocations)
            if (variable->name == each.name)
                location = static_cast<uint32_t>(each.location);
        if (location == Layout::unset)
            next = location = slots.takeFree(next, uniformLocationCount(variable->type));
    }
}

void assignStageLocations(const Options& options, const ir::Unit& unit, Storage storage) {
    const bool isOpenGlVertexInput =
        unit.stage == Stage::Vertex && storage == Storage::Input && !options.target.isVulkan();
    const auto sizeOf = [&](const Variable& variable) {
        return locationCount(interfaceType(variable, unit.stage), isOpenGlVertexInput);
    };
    Slots slots;
    std::vector<Variable*> unlocated;
    for (Variable* variable : unit.globals) {
        if (variable->qualifiers.storage != storage || isBuiltin(*variable))
            continue;
        if (!hasLocation(*variable))
            unlocated.push_back(variable);
        else if (variable->qualifiers.layout.location != Layout::unset)
            slots.take(variable->qualifiers.layout.location, sizeOf(*variable));
        else
            for (const ir::Member& member : structureOf(*variable)->members)
                slots.take(member.qualifiers.layout.location, locationCount(member.type));
    }
    uint32_t next = 0;
    for (Variable* variable : unlocated)
        next = variable->qualifiers.layout.location = slots.takeFree(next, sizeOf(*variable));
}

} // namespace

void assignBindings(ir::Compilation& compilation, ir::Unit& unit) {
    const BindingOptions& options = compilation.options.bindings;
    const bool isVulkan = compilation.options.target.isVulkan();
    ir::HashMap<uint64_t, Slots> sets;
    const auto slotsOf = [&](const Variable& variable, ResourceClass resource) -> Slots& {
        return sets[uint64_t{variable.qualifiers.layout.set} << 8 |
                    (options.perResourceType ? static_cast<uint64_t>(resource) : 0)];
    };
    // In OpenGL each element of an array has a binding.
    const auto sizeOf = [isVulkan](const Variable& variable) { return isVulkan ? 1 : elementCount(variable.type); };

    std::vector<std::pair<Variable*, ResourceClass>> unbound;
    size_t unboundWithSet = 0; ///< these come first
    for (Variable* variable : unit.globals) {
        const std::optional<ResourceClass> resource = resourceClassOf(*variable);
        Layout& layout = variable->qualifiers.layout;
        if (!resource) {
            if (!isVulkan && variable->qualifiers.storage == Storage::Uniform &&
                (options.autoBind || options.autoLocations))
                chooseSet(options, *variable, unit.stage);
            continue;
        }
        const bool hadSet = layout.set != Layout::unset;
        chooseSet(options, *variable, unit.stage);
        if (layout.binding == Layout::unset) {
            unbound.emplace(unbound.begin() + static_cast<ptrdiff_t>(hadSet ? unboundWithSet++ : unbound.size()),
                            variable, *resource);
            continue;
        }
        const int64_t shifted = layout.binding + shiftOf(options, *resource, layout.set, unit.stage);
        if (shifted < 0 || shifted > INT32_MAX)
            compilation.diagnostics.report(BindingOutOfRange, variable->loc, interfaceName(*variable));
        layout.binding = static_cast<uint32_t>(shifted);
        if (options.autoBind)
            slotsOf(*variable, *resource).take(layout.binding, sizeOf(*variable));
    }
    const std::vector<bool> isLive =
        options.autoBind && !unbound.empty() ? findLiveVariables(compilation, unit) : std::vector<bool>();
    for (const auto& [variable, resource] : unbound) {
        Layout& layout = variable->qualifiers.layout;
        const auto first =
            static_cast<uint64_t>(std::max<int64_t>(shiftOf(options, resource, layout.set, unit.stage), 0));
        layout.binding = options.autoBind && isLive[variable->index]
                             ? slotsOf(*variable, resource).takeFree(first, sizeOf(*variable))
                             : 0;
    }
}

void assignLocations(ir::Compilation& compilation, ir::Unit& unit) {
    const Options& options = compilation.options;
    if (!options.bindings.autoLocations)
        return;
    assignStageLocations(options, unit, Storage::Input);
    assignStageLocations(options, unit, Storage::Output);
    if (!options.target.isVulkan())
        assignUniformLocations(options, unit);
}

} // namespace kiln::front
