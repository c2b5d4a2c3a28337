#include "GLSL/Declarations/SpirvIntrinsics.h"

#include "Ast/Intrinsic.h"
#include "GLSL/Declarations/Types.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(BadSpirvArgument, "'{}' expects {} here");

using Form = ir::ExtraDecoration::Form;

struct Arguments {
    std::optional<uint32_t> id;
    std::string_view set;
    std::vector<std::string_view> extensions;
    std::vector<spv::Capability> capabilities;
    std::vector<Syntax> operands;
};

std::optional<uint32_t> readNumber(Context& context, Syntax expression) {
    const std::optional<int64_t> value = checkConstantInteger(context, expression, "a SPIR-V enumerant");
    return value ? std::optional(static_cast<uint32_t>(*value)) : std::nullopt;
}

std::string_view readString(Context& context, Syntax expression, ir::Name key) {
    if (expression.is(SyntaxKind::StringLiteral))
        return expression.name().text();
    context.diagnostics.report(BadSpirvArgument, expression.loc(), key, "a string");
    return {};
}

Arguments readArguments(Context& context, Syntax list, std::string_view keyword) {
    Arguments arguments;
    for (const Syntax argument : list) {
        if (!argument.is(SyntaxKind::NamedArgument)) {
            arguments.operands.push_back(argument);
            continue;
        }
        const ir::Name key = argument.name();
        const Syntax value = argument.child(0);
        if (key == "id" && value) {
            arguments.id = readNumber(context, value).value_or(0);
        } else if (key == "set" && value) {
            arguments.set = readString(context, value, key);
        } else if (key == "extensions" && value.is(SyntaxKind::InitList)) {
            for (const Syntax each : value)
                arguments.extensions.push_back(readString(context, each, key));
        } else if (key == "capabilities" && value.is(SyntaxKind::InitList)) {
            for (const Syntax each : value)
                arguments.capabilities.push_back(static_cast<spv::Capability>(readNumber(context, each).value_or(1)));
        } else {
            context.diagnostics.report(BadSpirvArgument, argument.loc(), keyword,
                                       "'id = N', 'set = \"...\"', 'extensions = [...]' or 'capabilities = [...]'");
        }
    }
    return arguments;
}

void addRequirements(Context& context, const Arguments& arguments) {
    for (const std::string_view extension : arguments.extensions)
        context.unit.spirvExtensions.push(context.arena, extension);
    for (const spv::Capability capability : arguments.capabilities)
        context.unit.spirvCapabilities.push(context.arena, capability);
}

/// Null after an error.
ir::Expr* readOperand(Context& context, Syntax operand, Form form, std::string_view keyword) {
    const bool isString = operand.is(SyntaxKind::StringLiteral);
    if (isString && form != Form::Ids)
        return context.ast.string(operand.name().text(), operand.loc());
    if (!isString && form != Form::Strings && !operand.is(SyntaxKind::Type)) {
        ir::Expr* value = checkValue(context, operand);
        if (value->isError())
            return nullptr;
        if (form == Form::Ids ? value->storage == ir::Storage::Const || value->is<ir::VariableRef>()
                              : value->is<ir::Constant>() && value->type->isScalar())
            return value;
    }
    context.diagnostics.report(BadSpirvArgument, operand.loc(), keyword,
                               form == Form::Strings ? "a string" : "a constant");
    return nullptr;
}

} // namespace

void readSpirvQualifier(Context& context, Declared& declared, Syntax qualifier) {
    const std::string_view keyword = qualifier.name().text();
    if (keyword == "spirv_instruction") {
        declared.instruction = qualifier;
        return;
    }
    const Arguments arguments = readArguments(context, qualifier, keyword);
    addRequirements(context, arguments);
    if (arguments.operands.empty() || arguments.operands[0].is(SyntaxKind::Type)) {
        context.diagnostics.report(BadSpirvArgument, qualifier.loc(), keyword, "the number of an enumerant");
        return;
    }
    const uint32_t enumerant = readNumber(context, arguments.operands[0]).value_or(0);
    const Form form = keyword.ends_with("_id")       ? Form::Ids
                      : keyword.ends_with("_string") ? Form::Strings
                                                     : Form::Literals;
    ir::ArenaList<ir::Expr*> operands;
    for (const Syntax operand : std::span(arguments.operands).subspan(1))
        if (ir::Expr* value = readOperand(context, operand, form, keyword))
            operands.push(context.arena, value);

    if (keyword == "spirv_storage_class") {
        declared.storage = ir::Storage::SpirvClass;
        declared.storageClass = static_cast<spv::StorageClass>(enumerant);
    } else if (keyword.starts_with("spirv_decorate")) {
        addDecoration(context, declared, static_cast<spv::Decoration>(enumerant), form, operands.span());
    } else {
        context.entry.layout.modes.push(
            context.arena, {static_cast<spv::ExecutionMode>(enumerant), operands.span(), form == Form::Ids});
    }
}

const ir::Type* resolveSpirvType(Context& context, Syntax specifier) {
    const ir::NestingGuard guard(context.compilation, specifier.loc());
    const Arguments arguments = readArguments(context, specifier, "spirv_type");
    addRequirements(context, arguments);
    if (!arguments.id) {
        context.diagnostics.report(BadSpirvArgument, specifier.loc(), "spirv_type", "'id = N'");
        return context.types.error();
    }
    std::vector<ir::TypeParameter> parameters;
    for (const Syntax operand : arguments.operands) {
        if (operand.is(SyntaxKind::Type))
            parameters.push_back({.type = resolveType(context, operand)});
        else if (ir::Expr* value = readOperand(
                     context, operand, operand.is(SyntaxKind::StringLiteral) ? Form::Strings : Form::Ids, "spirv_type"))
            parameters.push_back(
                {.value = value, .isLiteral = value->has(ir::ExprFlag::Literal) || value->is<ir::StringLiteral>()});
    }
    return context.types.intern({.kind = ir::TypeKind::SpirvType, .count = *arguments.id, .parameters = parameters});
}

const ir::Intrinsic* makeSpirvInstruction(Context& context, Syntax qualifier, const ir::Function& function) {
    namespace recipe = ir::recipe;
    const Arguments arguments = readArguments(context, qualifier, "spirv_instruction");
    if (!arguments.id || !arguments.operands.empty()) {
        context.diagnostics.report(BadSpirvArgument, qualifier.loc(), "spirv_instruction", "'id = N'");
        return nullptr;
    }
    auto* intrinsic = context.arena.make<ir::Intrinsic>(function.name.text(), "spirv_instruction");
    std::vector<ir::RecipeItem> items{recipe::item(arguments.set.empty()             ? recipe::Kind::Core
                                                   : arguments.set == "GLSL.std.450" ? recipe::Kind::Glsl
                                                                                     : recipe::Kind::Extended,
                                                   *arguments.id)};
    for (uint32_t i = 0; i < function.parameters.size(); ++i) {
        const ir::Qualifiers& parameter = function.parameters[i]->qualifiers;
        const bool isPointer = parameter.has(ir::Qualifier::ByReference) || ir::isWrittenParameter(parameter.storage);
        items.push_back(isPointer                               ? recipe::pointer(i)
                        : parameter.has(ir::Qualifier::Literal) ? recipe::literalArgument(i)
                                                                : recipe::argument(i));
        if (isPointer && i < 32)
            intrinsic->writtenArguments |= 1U << i;
    }
    for (const spv::Capability capability : arguments.capabilities)
        items.push_back(recipe::require(capability));
    intrinsic->recipe = context.arena.copy(items);
    intrinsic->flags = {ir::IntrinsicFlag::SideEffects, ir::IntrinsicFlag::Inline};
    intrinsic->instructionSet = arguments.set;
    intrinsic->extensions = context.arena.copy(arguments.extensions);
    return intrinsic;
}

} // namespace kiln::front::glsl
