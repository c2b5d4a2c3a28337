// Changes of a value's component type, and of its layout.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// What an ir::Convert does: the shape stays.
Id convert(Context& context, Id value, const ir::Type* from, const ir::Type* to, Marks marks = {});

/// The same value of `type` as the SPIR-V type `wanted`, which is `type` in another layout. Free if nothing changes.
Id changeLayout(Context& context, Id value, const ir::Type* type, Id wanted);
/// Whether OpCopyLogical is available and turns one type into the other.
bool canCopyLogically(const Context& context, Id from, Id to);

} // namespace kiln::spirv
