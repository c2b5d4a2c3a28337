#pragma once

#include "HLSL/Context.h"

#include <string_view>

namespace kiln::front::hlsl {

/// `void`, `string`, and the scalars, vectors and matrices: `uint`, `half3`, `min16int2x4`.
bool isBuiltinTypeName(std::string_view name);
/// Null for any other name. Reports a 16-bit type that the options don't allow.
const ir::Type* builtinType(Context& context, ir::Name name, ir::SourceLoc loc);

} // namespace kiln::front::hlsl
