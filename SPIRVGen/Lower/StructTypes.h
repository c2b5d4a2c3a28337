// Structs, blocks and physical pointers, for Types.cpp.
#pragma once

#include "Lower/Types.h"

namespace kiln::spirv {

/// Always a new type. `owner` has the qualifiers of the variable, if the struct is a variable's type.
Id makeStructType(Context& context, const ir::Structure& structure, ir::LayoutRule rule, const ir::Qualifiers* owner);
/// Makes the pointees of the physical pointers that makeStructType() only declared.
void completePointers(Context& context, const ir::Structure& structure);
Id physicalPointerType(Context& context, const ir::Type* pointee);
/// The block of a Buffer.
Id bufferBlockType(Context& context, const ir::Type* buffer);

} // namespace kiln::spirv
