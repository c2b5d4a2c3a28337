#include "Lower/MemoryAccess.h"

#include "Types/Layout.h"

#include <algorithm>
#include <bit>

namespace kiln::spirv {
namespace {

using ir::Qualifier;

Word decorationValue(const Module& module, Id type, spv::Decoration decoration) {
    const Instruction* found = module.findDecoration(type, decoration);
    return found ? (*found)[2] : 0;
}

/// The offset of a member, with its matrix stride if it has one, or-ed.
Word memberSteps(const Module& module, Id structure, Word member) {
    Word steps = 0;
    for (const Instruction* each : module.decorationsOf(structure)) {
        if (each->op != spv::Op::MemberDecorate || (*each)[1] != member)
            continue;
        if ((*each)[2] == word(spv::Decoration::Offset) || (*each)[2] == word(spv::Decoration::MatrixStride))
            steps |= (*each)[3];
    }
    return steps;
}

/// The greatest power of two that is sure to divide a physical pointer made by indexing one of a known alignment.
Word alignmentOf(const Module& module, const Place& place, Id pointer) {
    const auto componentSize = [&module](Id type) { return std::max(module.scalarWidth(type) / 8, 1U); };
    // Vulkan demands at least the size of the widest scalar.
    const Word least = place.bitField ? componentSize(module.pointee(module.typeOf(pointer)))
                                      : ir::extentOf(place.type, {ir::Packing::Scalar}).alignment;
    Word steps = std::max(place.alignment, least);
    if (pointer == place.base)
        return steps;

    Id type = module.pointee(module.typeOf(place.base));
    for (const Id index : module[pointer].operands(1)) {
        const auto member = Word(module.constantBits(index).value_or(0));
        switch (module.opcode(type)) {
        case spv::Op::TypeStruct: steps |= memberSteps(module, type, member); break;
        case spv::Op::TypeVector: steps |= componentSize(type); break;
        default: steps |= decorationValue(module, type, spv::Decoration::ArrayStride); break;
        }
        type = module.elementType(type, member);
    }
    return std::max(Word{1} << std::countr_zero(steps), least);
}

bool isSharedBetweenInvocations(spv::StorageClass storage) {
    using enum spv::StorageClass;
    return storage == Uniform || storage == Workgroup || storage == StorageBuffer || storage == PhysicalStorageBuffer;
}

} // namespace

ir::QualifierFlags memoryFlags(const ir::Qualifiers& qualifiers) {
    ir::QualifierFlags flags = qualifiers.flags & ir::memoryQualifiers;
    if (qualifiers.storage == ir::Storage::Shared)
        flags.add(Qualifier::WorkgroupCoherent);
    if (flags.has(coherenceQualifiers | Qualifier::Volatile))
        flags.add(Qualifier::NonPrivate);
    return flags;
}

spv::Scope coherenceScope(Context& context, ir::QualifierFlags memory) {
    if (memory.has({Qualifier::Coherent, Qualifier::Volatile}))
        return context.usesVulkanMemoryModel ? spv::Scope::QueueFamily : spv::Scope::Device;
    if (memory.has(Qualifier::DeviceCoherent)) {
        if (context.usesVulkanMemoryModel)
            context.module.addCapability(spv::Capability::VulkanMemoryModelDeviceScope);
        return spv::Scope::Device;
    }
    if (memory.has(Qualifier::QueueFamilyCoherent))
        return spv::Scope::QueueFamily;
    if (memory.has(Qualifier::WorkgroupCoherent))
        return spv::Scope::Workgroup;
    return memory.has(Qualifier::SubgroupCoherent) ? spv::Scope::Subgroup : spv::Scope::ShaderCallKHR;
}

Word physicalAlignment(const Context& context, const Place& place, Id pointer) {
    const Module& module = context.module;
    const bool isPhysical = module.storageClass(module.typeOf(pointer)) == spv::StorageClass::PhysicalStorageBuffer;
    return isPhysical ? alignmentOf(module, place, pointer) : 0;
}

WordList memoryOperands(Context& context, const Place& place, Id pointer, Access access) {
    using spv::MemoryAccess;
    Module& module = context.module;
    const spv::StorageClass storage = module.storageClass(module.typeOf(pointer));
    // The qualifiers of an image describe its texels, not the handle.
    const ir::QualifierFlags memory =
        storage == spv::StorageClass::UniformConstant || place.type->isOpaque() ? ir::QualifierFlags{} : place.memory;

    auto mask = MemoryAccess::None;
    if (storage == spv::StorageClass::PhysicalStorageBuffer)
        mask |= MemoryAccess::Aligned;
    if (memory.has(Qualifier::NonTemporal))
        mask |= MemoryAccess::Nontemporal;
    if (context.usesVulkanMemoryModel) {
        if (memory.has(Qualifier::Volatile))
            mask |= MemoryAccess::Volatile;
        if (isSharedBetweenInvocations(storage) && memory.has(coherenceQualifiers | Qualifier::Volatile))
            mask |= access == Access::Read ? MemoryAccess::MakePointerVisible : MemoryAccess::MakePointerAvailable;
        if (isSharedBetweenInvocations(storage) && memory.has(Qualifier::NonPrivate))
            mask |= MemoryAccess::NonPrivatePointer;
    }

    WordList operands;
    if (mask != MemoryAccess::None)
        operands.push(mask);
    if (has(mask, MemoryAccess::Aligned))
        operands.push(alignmentOf(module, place, pointer));
    if (has(mask, MemoryAccess::MakePointerVisible | MemoryAccess::MakePointerAvailable))
        operands.push(module.uintConstant(word(coherenceScope(context, memory))));
    return operands;
}

} // namespace kiln::spirv
