// Builtin functions, and the texels that HLSL indexes.
#pragma once

#include "Lower/Place.h"

namespace kiln::spirv {

/// 0 if the call's type is void.
Id lowerIntrinsicCall(Context& context, const ir::IntrinsicCall& call);

Id readTexel(Context& context, const Texel& texel);
/// `value` has the type of the access.
void writeTexel(Context& context, const Texel& texel, Id value);

} // namespace kiln::spirv
