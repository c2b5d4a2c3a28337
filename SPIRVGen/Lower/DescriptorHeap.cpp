#include "Lower/DescriptorHeap.h"

#include "Lower/Types.h"
#include "Lower/Variables.h"

namespace kiln::spirv {
namespace {

using spv::StorageClass;

Id heapPointerType(Module& module) {
    return module.intern(spv::Op::TypeUntypedPointerKHR, 0, {word(StorageClass::UniformConstant)});
}

Id heapOf(Context& context, const ir::Type* element) {
    const bool isSampler = element->kind == ir::TypeKind::Sampler;
    Id& heap = isSampler ? context.samplerHeap : context.resourceHeap;
    if (heap)
        return heap;
    Module& module = context.module;
    module.addCapability(spv::Capability::UntypedPointersKHR);
    module.addCapability(spv::Capability::DescriptorHeapEXT);
    heap =
        module.addGlobal(spv::Op::UntypedVariableKHR, heapPointerType(module), {word(StorageClass::UniformConstant)});
    module.addName(heap, isSampler ? "sampler_heap" : "resource_heap");
    module.decorate(heap, spv::Decoration::BuiltIn,
                    {word(isSampler ? spv::BuiltIn::SamplerHeapEXT : spv::BuiltIn::ResourceHeapEXT)});
    context.interface.push_back(heap);
    return heap;
}

} // namespace

Id declareHeapArray(Context& context, const ir::Variable& variable) {
    Module& module = context.module;
    const ir::Type* element = variable.type->element;
    heapOf(context, element);
    if (!variable.has(ir::VariableFlag::Used))
        return heapPointerType(module);

    const Id descriptor =
        element->isBlock()
            ? module.intern(spv::Op::TypeBufferEXT, 0, {word(storageClassOf(context, element, variable.qualifiers))})
            : lowerDeclaredType(context, element, variable.qualifiers);
    const Word stated = variable.qualifiers.layout.descriptorStride;
    const Id stride = stated != ir::Layout::unset
                          ? module.uintConstant(stated)
                          : module.intern(spv::Op::ConstantSizeOfEXT, module.intType(32, false), {descriptor});
    const Id array = module.addGlobal(spv::Op::TypeRuntimeArray, 0, {descriptor});
    module.decorate(array, spv::Decoration::ArrayStrideIdEXT, {stride});
    return array;
}

void enterHeapElement(Context& context, Place& place, const ir::Index& access, Id index) {
    Module& module = context.module;
    const ir::Qualifiers& qualifiers = *access.base->qualifiers;
    const Id block = access.type->isBlock() ? lowerDeclaredType(context, access.type, qualifiers) : 0;
    place.root = Place::Root::Pointer;
    place.base = context.emit(spv::Op::UntypedAccessChainKHR, heapPointerType(module),
                              {place.base, heapOf(context, access.type), index});
    if (!block)
        return;

    const StorageClass storage = storageClassOf(context, access.type, qualifiers);
    place.base = context.emit(spv::Op::BufferPointerEXT, module.pointerType(storage, block), {place.base});
    if (qualifiers.has(ir::Qualifier::ReadOnly))
        module.decorate(place.base, spv::Decoration::NonWritable);
    if (qualifiers.has(ir::Qualifier::WriteOnly))
        module.decorate(place.base, spv::Decoration::NonReadable);
    if (access.index->has(ir::ExprFlag::NonUniform))
        module.addCapability(storage == StorageClass::Uniform ? spv::Capability::UniformBufferArrayNonUniformIndexing
                                                              : spv::Capability::StorageBufferArrayNonUniformIndexing);
}

} // namespace kiln::spirv
