#include "GLSL/Declarations/RelaxedVulkan.h"

#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/OpaqueMembers.h"
#include "GLSL/Declarations/State.h"

#include <string>

namespace kiln::front::glsl {
namespace {

using ir::Qualifier;
using ir::Storage;
using ir::Type;

ir::Variable* implicitBlock(Context& context, std::string_view blockName, ir::Qualifiers qualifiers,
                            ir::SourceLoc loc) {
    const ir::Name name = context.names.intern(blockName);
    for (ir::Variable* block : context.declarations.implicitBlocks)
        if (block->type->structure->name == name)
            return block;
    const Type* type = context.types.newStruct(name, loc);
    type->structure->isBlock = true;
    overrideBlockStorage(context, qualifiers, name);
    ir::Variable* block = context.ast.variable(nextAnonymousName(context), type, qualifiers.storage, loc);
    block->qualifiers = qualifiers;
    block->flags = {ir::VariableFlag::Anonymous, ir::VariableFlag::Implicit};
    listGlobal(context, block);
    return context.declarations.implicitBlocks.emplace_back(block);
}

ir::Variable* uniformBlock(Context& context, ir::SourceLoc loc) {
    const RelaxedVulkanOptions& options = context.options.glsl.relaxedVulkan;
    const ir::Layout layout{.set = options.uniformBlockSet.value_or(ir::Layout::unset),
                            .binding = options.uniformBlockBinding.value_or(ir::Layout::unset),
                            .packing = ir::Packing::Std140,
                            .majorness = ir::Majorness::ColumnMajor};
    return implicitBlock(context, options.uniformBlockName, {.storage = Storage::Uniform, .layout = layout}, loc);
}

ir::Variable* counterBlock(Context& context, uint32_t binding, ir::SourceLoc loc) {
    const RelaxedVulkanOptions& options = context.options.glsl.relaxedVulkan;
    const ir::Layout layout{.set = options.atomicCounterBlockSet.value_or(ir::Layout::unset),
                            .binding = context.options.bindings.autoBind ? ir::Layout::unset : binding,
                            .packing = ir::Packing::Std430,
                            .majorness = ir::Majorness::ColumnMajor};
    return implicitBlock(context, options.atomicCounterBlockName + "_" + std::to_string(isSet(binding) ? binding : 0),
                         {.storage = Storage::Buffer, .layout = layout}, loc);
}

} // namespace

bool declareRelaxedUniform(Context& context, const Declared& declared, ir::Name name, const Type* type) {
    const bool isCounter = type->withoutArrays()->kind == ir::TypeKind::AtomicCounter;
    if (!context.options.glsl.relaxedVulkan.enabled ||
        !(isCounter || type->withoutArrays()->isBasic() || type->withoutArrays()->isStruct()))
        return false;
    if (type->withoutArrays()->isStruct())
        declareOpaqueMembers(context, name, type, declared.loc);
    ir::Variable* block =
        isCounter ? counterBlock(context, declared.layout.binding, declared.loc) : uniformBlock(context, declared.loc);
    ir::Member member{name,
                      isCounter ? withLeaf(context.types, type, context.types.uintType()) : type,
                      declared.loc,
                      {.storage = block->qualifiers.storage, .precision = declared.precision}};
    if (isCounter)
        member.qualifiers.flags = {Qualifier::Coherent, Qualifier::Volatile};
    ir::ArenaList<ir::Member>& members = block->type->structure->members;
    declareSymbol(context, {.kind = SymbolKind::BlockMember,
                            .name = name,
                            .loc = declared.loc,
                            .memberIndex = static_cast<uint32_t>(members.size()),
                            .variable = block});
    members.push(context.arena, member);
    return true;
}

void overrideBlockStorage(const Context& context, ir::Qualifiers& block, ir::Name name) {
    for (const BlockStorageOverride& each : context.options.glsl.relaxedVulkan.blockStorage) {
        if (name != each.blockName || !isUniformOrBuffer(block.storage))
            continue;
        block.storage = each.storage == BlockStorage::Buffer ? Storage::Buffer : Storage::Uniform;
        block.flags.set(Qualifier::PushConstant, each.storage == BlockStorage::PushConstant);
        if (each.storage == BlockStorage::PushConstant)
            block.layout.set = block.layout.binding = ir::Layout::unset;
        if (each.storage == BlockStorage::Uniform && block.layout.packing == ir::Packing::Std430)
            block.layout.packing = ir::Packing::Std140;
    }
}

} // namespace kiln::front::glsl
