#pragma once

#include "Types/Type.h"

#include <kiln/options.hpp>

#include <string>

namespace kiln::ir {

/// The type as a user of that language writes it: `vec4[2]`, `Texture2D<float4>`.
std::string spell(const Type* type, Language language);

} // namespace kiln::ir
