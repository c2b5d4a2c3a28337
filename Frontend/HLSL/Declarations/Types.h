#pragma once

#include "HLSL/Context.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

struct FoundName;

/// A type with the modifiers that were written before it or that its typedef carries.
struct DeclaredType {
    const ir::Type* type = nullptr;
    Modifiers modifiers;
};

/// A Type node. Defines the struct or enum in it. A struct template's instance may be left incomplete.
DeclaredType resolveType(Context& context, Syntax type);
/// A TypeName, or an Identifier that names a type, once it has been looked up.
DeclaredType resolveFoundType(Context& context, Syntax name, const FoundName& found);
const ir::Type* resolveCompleteType(Context& context, Syntax type);
/// The operand of `decltype` or `sizeof`.
const ir::Type* typeOfUnevaluated(Context& context, Syntax expression);
/// Instantiates the members of a struct template's instance. Reports, and gives the error type, if it has no
/// definition.
const ir::Type* requireComplete(Context& context, const ir::Type* type, ir::SourceLoc loc);
/// Wraps `element` in a list of ArraySizes.
const ir::Type* applyArraySizes(Context& context, const ir::Type* element, Syntax sizes);
/// Each is a type or a folded value; a mistake gives the error type.
TemplateArguments checkTemplateArguments(Context& context, Syntax arguments, Modifiers* modifiersOfFirst = nullptr);
bool hasError(TemplateArguments arguments);
/// requireComplete() for each type among them. Returns whether all are.
bool completeArguments(Context& context, TemplateArguments arguments, ir::SourceLoc loc);

/// What `row_major` or `column_major` among the modifiers means to SPIR-V; None if there is neither.
ir::Majorness majornessOf(Modifiers modifiers);
/// `sizeof`: the size with every scalar at a multiple of its own size.
uint32_t sizeOf(const ir::Type* type);

} // namespace kiln::front::hlsl
