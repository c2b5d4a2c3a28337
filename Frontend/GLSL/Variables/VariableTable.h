#pragma once

#include "GLSL/Extensions/Gate.h"
#include "Types/Qualifiers.h"

namespace kiln::front::glsl {

/// A builtin variable outside a block. Of several rows with one name, the first whose gate can open counts.
struct BuiltinRow {
    std::string_view name;
    std::string_view type; ///< see readBuiltinType()
    ir::Storage storage;
    Gate gate;
    ir::Builtin builtin;
    ir::QualifierFlags flags;
};

std::span<const BuiltinRow> builtinRows();

} // namespace kiln::front::glsl
