// SPIR-V instructions, types, decorations and modes that the source spells out by number.
#pragma once

#include "Ast/Decl.h"
#include "Ast/StageLayout.h"
#include "HLSL/Annotations.h"
#include "HLSL/Objects/Objects.h"

namespace kiln::front::hlsl {

struct ApiCall;

/// vk::SpirvType, vk::SpirvOpaqueType, and the vk::integral_constant and vk::Literal among their operands.
const ir::Type* inlineSpirvType(Context& context, const ApiName& name, TemplateArguments arguments);

/// The decorations, storage class, capabilities and extensions that attributes give a variable or member.
void applyInlineSpirv(Context& context, ir::Qualifiers& qualifiers, const Annotations& annotations);
/// [[vk::ext_builtin_input]] and [[vk::ext_builtin_output]] make a static variable a builtin.
void applyInlineBuiltin(Context& context, ir::Variable& variable, const Annotations& annotations);
/// [[vk::ext_instruction]] makes calls of the function that instruction.
void applyInlineInstruction(Context& context, ir::Function& function, const Annotations& annotations);
/// Declares the capabilities and extensions that the attributes name.
void requireFeatures(Context& context, const Annotations& annotations);

/// vk::ext_execution_mode and vk::ext_execution_mode_id.
ir::Expr* requestExecutionMode(const ApiCall& call);

} // namespace kiln::front::hlsl
