#include "Ast/Intrinsic.h"

#include "Types/TypeTable.h"

namespace kiln::ir {

const Type* partPerRun(TypeTable& types, Flags<IntrinsicFlag, uint8_t> flags, const Type* type) {
    if (flags.has(IntrinsicFlag::PerComponent) && type->isBasic())
        return types.scalar(type->scalar);
    // A matrix of one row or column is a vector already.
    const bool hasVectors = type->isMatrix() && type->count > 1 && type->element->count > 1;
    return flags.has(IntrinsicFlag::PerVector) && hasVectors ? type->element : type;
}

} // namespace kiln::ir
