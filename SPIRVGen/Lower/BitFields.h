// Reading and writing HLSL's bit-fields within the integer that holds them.
#pragma once

#include "Lower/Context.h"

namespace kiln::spirv {

/// The field's value, in the field's own type.
Id extractBitField(Context& context, Id storage, const ir::Member& field);
/// `storage` with the field replaced.
Id insertBitField(Context& context, Id storage, const ir::Member& field, Id value);

} // namespace kiln::spirv
