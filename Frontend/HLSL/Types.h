#pragma once

#include "HLSL/Context.h"

namespace kiln::front::hlsl {

/// A type with the modifiers that were written before it or that its typedef carries.
struct DeclaredType {
    const ir::Type* type = nullptr;
    Modifiers modifiers;
};

/// A type, or else a value, which is folded and may be a specialization constant. A mistake gives the error type.
struct TemplateArgument {
    const ir::Type* type = nullptr;
    ir::Expr* value = nullptr;
    Modifiers modifiers; ///< `unorm`, `row_major`...
    ir::SourceLoc loc;
};
using TemplateArguments = std::span<const TemplateArgument>;

/// A Type node. Defines the struct or enum in it. A struct template's instance may be left incomplete.
DeclaredType resolveType(Context& context, Syntax type);
const ir::Type* resolveCompleteType(Context& context, Syntax type);
/// Instantiates the members of a struct template's instance. Reports, and gives the error type, if it has no
/// definition.
const ir::Type* requireComplete(Context& context, const ir::Type* type, ir::SourceLoc loc);
/// Wraps `element` in a list of ArraySizes.
const ir::Type* applyArraySizes(Context& context, const ir::Type* element, Syntax sizes);
TemplateArguments checkTemplateArguments(Context& context, Syntax arguments);

/// What `row_major` or `column_major` among the modifiers means to SPIR-V; None if there is neither.
ir::Majorness majornessOf(Modifiers modifiers);
/// `sizeof`: the size with every scalar at a multiple of its own size.
uint32_t sizeOf(Context& context, const ir::Type* type);

} // namespace kiln::front::hlsl
