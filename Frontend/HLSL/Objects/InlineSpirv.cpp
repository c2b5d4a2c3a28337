#include "HLSL/Objects/InlineSpirv.h"

#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Objects/Operation.h"

#include <vector>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(InlineTypeArguments, "'vk::{}' takes {}");
KILN_ERROR(InlineBuiltinVariable, "a variable with [[vk::{}]] must be {}, without an initializer");

const Type* constantOperand(Context& context, ObjectVariant variant, std::string_view spelling, Expr* value) {
    const TypeParameter parameter{nullptr, value, variant == ObjectVariant::Literal};
    Type description = *frontEndType(context, variant, spelling);
    description.element = value->type;
    description.parameters = {&parameter, 1};
    return context.types.intern(description);
}

const Type* integralConstant(Context& context, TemplateArguments arguments) {
    if (arguments.size() != 2 || !arguments[0].type || !arguments[1].value || arguments[0].type->count != 1)
        return nullptr;
    Expr* value = convertImplicitly(context, arguments[1].value, arguments[0].type);
    return constantOperand(context, ObjectVariant::IntegralConstant, "vk::integral_constant", value);
}

const Type* literal(Context& context, TemplateArguments arguments) {
    if (arguments.size() != 1 || !arguments[0].type || variantOf(arguments[0].type) != ObjectVariant::IntegralConstant)
        return nullptr;
    return constantOperand(context, ObjectVariant::Literal, "vk::Literal", arguments[0].type->parameters[0].value);
}

const Type* spirvType(Context& context, TemplateArguments arguments, size_t leadingValues) {
    if (arguments.size() < leadingValues)
        return nullptr;
    std::vector<TypeParameter> operands;
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Type* type = arguments[index].type;
        if (index < leadingValues ? type || !constantInteger(arguments[index].value) : !type)
            return nullptr;
        if (type)
            operands.push_back(variantOf(type) >= ObjectVariant::IntegralConstant ? type->parameters[0]
                                                                                  : TypeParameter{type});
    }
    const auto opcode = static_cast<uint32_t>(*constantInteger(arguments[0].value));
    return context.types.intern({.kind = TypeKind::SpirvType, .count = opcode, .parameters = operands});
}

void addDecoration(Context& context, Qualifiers& qualifiers, const Attribute& attribute, ExtraDecoration::Form form) {
    const auto operands = context.arena.array<Expr*>(attribute.arguments.size() - 1);
    for (size_t index = 0; index < operands.size(); ++index) {
        const AttributeArgument& argument = attribute.arguments[index + 1];
        operands[index] = argument.value ? argument.value : context.ast.string(argument.text.text(), argument.loc);
    }
    const auto decoration = static_cast<spv::Decoration>(integerArgument(attribute, 0));
    qualifiers.decorations = context.arena.make<ExtraDecoration>(decoration, form, operands, qualifiers.decorations);
}

/// Two capabilities are valid only with their memory or addressing model, which this selects.
spv::Capability capabilityOf(Context& context, const Attribute& attribute) {
    const auto capability = static_cast<spv::Capability>(integerArgument(attribute, 0));
    context.unit.usesVulkanMemoryModel |= capability == spv::Capability::VulkanMemoryModel;
    context.unit.usesPhysicalStorage |= capability == spv::Capability::PhysicalStorageBufferAddresses;
    return capability;
}

RecipeItem operandFor(const Variable& parameter, uint32_t index) {
    if (findVk(annotationsOf(parameter), "ext_literal"))
        return recipe::literalArgument(index);
    const bool isPointer = findVk(annotationsOf(parameter), "ext_reference");
    return isPointer ? recipe::pointer(index) : recipe::argument(index);
}

} // namespace

const Type* inlineSpirvType(Context& context, const ApiName& name, TemplateArguments arguments) {
    const auto orReport = [&](const Type* type, std::string_view expected) {
        if (!type)
            context.diagnostics.report(InlineTypeArguments, name.loc, name.name, expected);
        return type ? type : context.types.error();
    };
    if (name.name == "integral_constant")
        return orReport(integralConstant(context, arguments), "a scalar type and a value");
    if (name.name == "ext_result_id") // Every value is the result of an instruction already.
        return orReport(arguments.size() == 1 ? arguments[0].type : nullptr, "a type");
    if (name.name == "Literal")
        return orReport(literal(context, arguments), "a vk::integral_constant");
    if (name.name == "SpirvType")
        return orReport(spirvType(context, arguments, 3), "an opcode, a size, an alignment and then types");
    return orReport(spirvType(context, arguments, 1), "an opcode and then types");
}

void requireFeatures(Context& context, const Annotations& annotations) {
    for (const Attribute& attribute : annotations.attributes) {
        if (isVk(attribute, "ext_capability"))
            context.unit.spirvCapabilities.push(context.arena, capabilityOf(context, attribute));
        if (isVk(attribute, "ext_extension"))
            context.unit.spirvExtensions.push(context.arena, attribute.arguments[0].text.text());
    }
}

void applyInlineSpirv(Context& context, Qualifiers& qualifiers, const Annotations& annotations) {
    requireFeatures(context, annotations);
    for (const Attribute& attribute : annotations.attributes) {
        if (isVk(attribute, "ext_decorate"))
            addDecoration(context, qualifiers, attribute, ExtraDecoration::Form::Literals);
        if (isVk(attribute, "ext_decorate_id"))
            addDecoration(context, qualifiers, attribute, ExtraDecoration::Form::Ids);
        if (isVk(attribute, "ext_decorate_string"))
            addDecoration(context, qualifiers, attribute, ExtraDecoration::Form::Strings);
        if (isVk(attribute, "ext_storage_class")) {
            qualifiers.storage = Storage::SpirvClass;
            qualifiers.storageClass = static_cast<spv::StorageClass>(integerArgument(attribute, 0));
        }
    }
}

void applyInlineBuiltin(Context& context, Variable& variable, const Annotations& annotations) {
    const Attribute* input = findVk(annotations, "ext_builtin_input");
    const Attribute* attribute = input ? input : findVk(annotations, "ext_builtin_output");
    if (!attribute)
        return;
    if (!annotations.has(Modifier::Static) || annotations.has(Modifier::Const) != (input != nullptr)) {
        context.diagnostics.report(InlineBuiltinVariable, variable.loc, attribute->name,
                                   input ? "'static const'" : "'static' and not 'const'");
        return;
    }
    Qualifiers& qualifiers = variable.qualifiers;
    qualifiers.storage = input ? Storage::Input : Storage::Output;
    qualifiers.builtin = context.arena.make<Builtin>(spv::BuiltIn(integerArgument(*attribute, 0)), nullptr);
    const bool isInterpolated = input && context.unit.stage == Stage::Fragment;
    qualifiers.flags.set(Qualifier::Flat, isInterpolated && isInteger(variable.type->withoutArrays()->scalar));
}

void applyInlineInstruction(Context& context, Function& function, const Annotations& annotations) {
    const Attribute* instruction = findVk(annotations, "ext_instruction");
    if (!instruction)
        return;
    auto* intrinsic = context.arena.make<Intrinsic>(function.name.text(), function.name.text());
    intrinsic->flags.add({IntrinsicFlag::SideEffects, IntrinsicFlag::Inline});
    if (instruction->arguments.size() > 1)
        intrinsic->instructionSet = instruction->arguments[1].text.text();

    ArenaList<RecipeItem> items;
    const auto kind = intrinsic->instructionSet.empty() ? RecipeItem::Kind::Core : RecipeItem::Kind::Extended;
    items.push(context.arena, recipe::item(kind, integerArgument(*instruction, 0)));
    for (uint32_t index = 0; index < function.parameters.size(); ++index) {
        const RecipeItem operand = operandFor(*function.parameters[index], index);
        items.push(context.arena, operand);
        if (operand.kind == RecipeItem::Kind::Pointer)
            function.parameters[index]->qualifiers.flags.add(Qualifier::ByReference);
    }
    ArenaList<std::string_view> extensions;
    for (const Attribute& attribute : annotations.attributes) {
        if (isVk(attribute, "ext_capability"))
            items.push(context.arena, recipe::require(capabilityOf(context, attribute)));
        if (isVk(attribute, "ext_extension"))
            extensions.push(context.arena, attribute.arguments[0].text.text());
    }
    intrinsic->recipe = items.span();
    intrinsic->extensions = extensions.span();
    function.intrinsic = intrinsic;
}

Expr* requestExecutionMode(const ApiCall& call) {
    Context& context = call.context;
    if (!call.takes(1, UINT8_MAX))
        return call.invalid();
    const bool takesIds = call.name.ends_with("_id");
    const auto operands = context.arena.array<Expr*>(call.arguments.size());
    for (size_t index = 0; index < operands.size(); ++index) {
        operands[index] = call.in(index, ScalarKind::Uint);
        if (!operands[index]->is<Constant>() &&
            !(takesIds && index > 0 && operands[index]->has(ExprFlag::SpecConstant)))
            return call.wrongArgument(index, "a constant");
    }
    const auto mode = static_cast<spv::ExecutionMode>(*constantInteger(operands[0]));
    context.api->modeRequests.push_back({context.current.function, {mode, operands.subspan(1), takesIds}});
    return Steps(context, call.loc).finish();
}

} // namespace kiln::front::hlsl
