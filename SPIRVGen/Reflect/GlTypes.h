#pragma once

#include "Types/Type.h"

#include <cstdint>

namespace kiln::spirv {

/// OpenGL's token for a type, such as GL_FLOAT_VEC4, ignoring arrays; 0 if it has none.
uint32_t glTypeOf(const ir::Type* type);

} // namespace kiln::spirv
