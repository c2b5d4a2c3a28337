#include "Lower/StructTypes.h"

#include "Lower/Decorations.h"

#include <algorithm>

namespace kiln::spirv {
namespace {

KILN_ERROR(BufferTooLarge, "'{}' starts 4 GiB or more into its buffer, beyond what SPIR-V's offsets can reach");

/// Declares the pointer without its pointee, which may be the struct being made.
Id forwardPointer(Context& context, const ir::Type* pointee) {
    const auto [entry, isNew] = context.physicalPointers.try_emplace(pointee, 0);
    if (isNew) {
        context.module.addressingModel = spv::AddressingModel::PhysicalStorageBuffer64;
        entry.value() = context.module.forwardPointer(spv::StorageClass::PhysicalStorageBuffer);
    }
    return entry->second;
}

/// A `buffer_reference` block states its packing on its members. Anything else is laid out as in a structured buffer.
ir::LayoutRule pointeeRule(const Context& context, const ir::Type* pointee) {
    if (pointee->isBlock() && !pointee->members().empty()) {
        const ir::Packing packing = pointee->members()[0].qualifiers.layout.packing;
        if (packing != ir::Packing::None)
            return {packing};
    }
    return {ir::hlslPacking(ir::BufferKind::Structured, context.options.hlsl.bufferLayout),
            context.options.hlsl.rowMajor ? ir::Majorness::ColumnMajor : ir::Majorness::RowMajor};
}

Id memberType(Context& context, const ir::Member& member, ir::LayoutRule rule) {
    if (member.type->isReference() && member.type->element->isStruct())
        return forwardPointer(context, member.type->element);
    if (member.bitWidth != 0 && member.type->scalar == ir::ScalarKind::Bool)
        return context.module.intType(32, false);
    if (member.type->withoutArrays()->isImage())
        return lowerDeclaredType(context, member.type, member.qualifiers);
    return lowerType(context, member.type, rule.within(member));
}

void decorateLayout(Context& context, Id structure, Word index, const ir::Member& member, ir::LayoutRule rule,
                    Word offset) {
    Module& module = context.module;
    module.decorateMember(structure, index, spv::Decoration::Offset, {offset});
    const ir::Type* element = member.type->withoutArrays();
    if (hasColumns(element) && ir::isFloat(element->scalar)) {
        const bool isRowMajor = rule.majorness == ir::Majorness::RowMajor;
        module.decorateMember(structure, index, isRowMajor ? spv::Decoration::RowMajor : spv::Decoration::ColMajor);
        module.decorateMember(structure, index, spv::Decoration::MatrixStride, {ir::extentOf(element, rule).stride});
    }
}

spv::Decoration blockDecoration(const Context& context, const ir::Qualifiers& owner) {
    const bool isOldStorageBuffer =
        owner.storage == ir::Storage::Buffer && !context.usesStorageBufferClass &&
        !owner.has({ir::Qualifier::ShaderRecord, ir::Qualifier::PushConstant, ir::Qualifier::BufferReference});
    return isOldStorageBuffer ? spv::Decoration::BufferBlock : spv::Decoration::Block;
}

} // namespace

Id makeStructType(Context& context, const ir::Structure& structure, ir::LayoutRule rule, const ir::Qualifiers* owner) {
    Module& module = context.module;
    WordList members;
    for (const ir::Member& member : structure.members)
        if (hasOwnStorage(member))
            members.push(memberType(context, member, rule));
    const Id type = module.structType(members);
    module.addName(type, structure.name.text());

    ir::MemberPlacer placer(rule);
    Word index = 0;
    for (const ir::Member& member : structure.members) {
        if (!hasOwnStorage(member))
            continue;
        module.addMemberName(type, index, member.name.text());
        if (placer.end() == UINT32_MAX)
            context.compilation.diagnostics.report(BufferTooLarge, member.loc, member.name);
        if (rule.isExplicit())
            decorateLayout(context, type, index, member, rule.within(member), placer.place(member));
        decorateMember(context, type, index++, member, structure.isBlock ? owner : nullptr);
    }
    if (structure.isBlock && owner)
        module.decorate(type, blockDecoration(context, *owner));
    return type;
}

Id physicalPointerType(Context& context, const ir::Type* pointee) {
    Module& module = context.module;
    constexpr auto storage = spv::StorageClass::PhysicalStorageBuffer;
    const ir::LayoutRule rule = pointeeRule(context, pointee);
    if (!pointee->isStruct()) {
        module.addressingModel = spv::AddressingModel::PhysicalStorageBuffer64;
        return module.pointerType(storage, lowerType(context, pointee, rule));
    }
    const Id pointer = forwardPointer(context, pointee);
    if (!context.startedPointers.insert(pointer).second)
        return pointer;
    // The pointee is a type of its own, so that this is the only pointer type to it.
    const ir::Qualifiers owner{.storage = ir::Storage::Buffer, .flags = ir::Qualifier::BufferReference, .layout = {}};
    const Id block = makeStructType(context, *pointee->structure, rule, &owner);
    completePointers(context, *pointee->structure);
    module.definePointer(pointer, storage, block);
    return pointer;
}

void completePointers(Context& context, const ir::Structure& structure) {
    for (const ir::Member& member : structure.members)
        if (member.type->isReference())
            physicalPointerType(context, member.type->element);
}

Id bufferBlockType(Context& context, const ir::Type* buffer) {
    if (const auto found = context.bufferBlocks.find(buffer->structure); found != context.bufferBlocks.end())
        return found->second;
    const ir::BufferKind kind = buffer->bufferKind();
    ir::Qualifiers owner;
    owner.storage = kind == ir::BufferKind::Constant ? ir::Storage::Uniform : ir::Storage::Buffer;
    const ir::LayoutRule rule{ir::hlslPacking(kind, context.options.hlsl.bufferLayout)};
    const Id block = makeStructType(context, *buffer->structure, rule, &owner);
    context.bufferBlocks.emplace(buffer->structure, block);
    completePointers(context, *buffer->structure);
    return block;
}

Id counterBlockType(Context& context) {
    if (context.counterBlock)
        return context.counterBlock;
    Module& module = context.module;
    const Id block = module.structType({module.intType(32, true)});
    module.addName(block, "type.ACSBuffer.counter");
    module.addMemberName(block, 0, "counter");
    module.decorateMember(block, 0, spv::Decoration::Offset, {0});
    module.decorate(block, context.usesStorageBufferClass ? spv::Decoration::Block : spv::Decoration::BufferBlock);
    return context.counterBlock = block;
}

spv::StorageClass bufferStorageClass(const Context& context, ir::BufferKind kind) {
    const bool isStorage = kind != ir::BufferKind::Constant && context.usesStorageBufferClass;
    return isStorage ? spv::StorageClass::StorageBuffer : spv::StorageClass::Uniform;
}

Word memberIndex(Context& context, const ir::Type* structure, std::uint32_t index) {
    const std::uint32_t*& indices = entryAt(context.types, structure->index).memberIndices;
    if (!indices) {
        const std::span<const ir::Member> members = structure->members();
        const std::span<std::uint32_t> table = context.module.arena.array<std::uint32_t>(members.size());
        std::uint32_t stored = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            stored += hasOwnStorage(members[i]) ? 1 : 0;
            table[i] = std::max(stored, 1U) - 1;
        }
        indices = table.data();
    }
    return indices[index];
}

} // namespace kiln::spirv
