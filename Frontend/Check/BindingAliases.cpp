#include "Check/Analyses.h"

namespace kiln::front {
namespace {

KILN_ADVICE(BindingAlias, "binding-alias", "'{}', a {}, has the same set and binding as '{}', a {}");

/// Vulkan's descriptor types. A texture, a sampler and a combined one may share a combined image sampler's binding.
std::string_view descriptorKind(const ir::Variable& variable) {
    const ir::Type* type = variable.type->withoutArrays();
    const bool isTexelBuffer = type->isImage() && type->image.dim == ir::ImageDim::Buffer;
    switch (type->kind) {
    case ir::TypeKind::Image:
        if (type->image.usage == ir::ImageUsage::Storage)
            return isTexelBuffer ? "storage texel buffer" : "storage image";
        if (type->image.usage == ir::ImageUsage::SubpassInput)
            return "subpass input";
        return isTexelBuffer ? "uniform texel buffer" : "texture or sampler";
    case ir::TypeKind::Sampler: return "texture or sampler";
    case ir::TypeKind::AccelerationStructure: return "ray-tracing acceleration structure";
    case ir::TypeKind::Buffer:
        return type->bufferKind() == ir::BufferKind::Constant ? "uniform buffer" : "storage buffer";
    default: return variable.qualifiers.storage == ir::Storage::Buffer ? "storage buffer" : "uniform buffer";
    }
}

ir::Name nameOf(const ir::Variable& variable) {
    return variable.has(ir::VariableFlag::Anonymous) ? variable.type->structure->name : variable.name;
}

} // namespace

void checkBindingAliases(ir::Compilation& compilation, const ir::Unit& unit) {
    if (!compilation.options.target.isVulkan())
        return;
    ir::HashMap<uint64_t, const ir::Variable*> first;
    for (const ir::Variable* variable : unit.globals) {
        const ir::Layout& layout = variable->qualifiers.layout;
        // Unsized arrays alias on purpose: they are views of one table of mutable descriptors.
        if (layout.binding == ir::Layout::unset || !variable->has(ir::VariableFlag::Used) ||
            variable->type->isUnsizedArray())
            continue;
        const uint64_t set = layout.set == ir::Layout::unset ? 0 : layout.set;
        const ir::Variable& earlier = *first.emplace(set << 32 | layout.binding, variable).first->second;
        if (descriptorKind(earlier) != descriptorKind(*variable))
            compilation.diagnostics.report(BindingAlias, variable->loc, nameOf(*variable), descriptorKind(*variable),
                                           nameOf(earlier), descriptorKind(earlier));
    }
}

} // namespace kiln::front
