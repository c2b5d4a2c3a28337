// Arrays that are copied, converted and compared in a loop, so that the code doesn't grow with their length.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

/// Too long to unroll, or of a length that is known only once it is specialized.
bool isLongArray(const ir::Type& type);

inline bool holdsLongArray(const ir::Type* type) { return type->isAggregate() && type->contains(isLongArray); }

/// The code emitted between its construction and finish() runs once for each index of a SPIR-V array type.
class ElementLoop {
public:
    ElementLoop(Context& context, Id arrayType);

    Id index() const { return index_; }
    void finish();

private:
    Context& context_;
    Id counter_;
    Id index_;
    Block* header_;
    Block* step_;
    Block* merge_;
};

/// A new variable that holds the value. It has no explicit layout, which Vulkan forbids in a function.
Place spill(Context& context, Id value, const ir::Type* type);

/// Copies between two pointers of one source type and any layouts.
void copyMemory(Context& context, Place& target, Place& source);

} // namespace kiln::spirv
