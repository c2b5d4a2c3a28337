// Arrays of descriptors that lie in a heap (SPV_EXT_descriptor_heap). Each is a view of one untyped variable.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

/// The runtime array type through which the variable sees its heap.
Id declareHeapArray(Context& context, const ir::Variable& variable);
/// Moves a place whose root is a Heap to one element: a block, or an untyped pointer to any other descriptor.
void enterHeapElement(Context& context, Place& place, const ir::Index& access, Id index);

inline bool isHeapPointer(const Module& module, Id pointer) {
    return module.opcode(pointer) == spv::Op::UntypedAccessChainKHR;
}
/// What a pointer of either kind points to.
inline Id pointeeOf(const Module& module, Id pointer) {
    return isHeapPointer(module, pointer) ? module.elementType(module[pointer][0])
                                          : module.pointee(module.typeOf(pointer));
}

} // namespace kiln::spirv
