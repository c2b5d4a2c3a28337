#include "HLSL/Interface/Attributes.h"

#include "HLSL/Context.h"
#include "HLSL/Declarations/Types.h"
#include "HLSL/Interface/Interface.h"
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Objects/ObjectTypes.h"
#include "HLSL/Objects/SortedTable.h"
#include "Types/Layout.h"

#include <string>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_WARNING(UnknownDeclarationAttribute, "unknown-attributes", "unknown attribute '{}' is ignored");
KILN_WARNING(IneffectiveAttribute, "ignored-attributes", "attribute '{}' has no effect on {}");
KILN_ERROR(UnalignedMemberOffset, "the offset of a '{}' must be a multiple of {}, not {}");
KILN_ERROR(MisplacedVkAttribute, "attribute '{}' does not apply to {}");
KILN_ERROR(DeclarationAttributeArguments, "attribute '{}' takes {}");

using Sites = Flags<AttributeSite, uint8_t>;

struct AttributeRow {
    std::string_view name;
    Sites sites{};
    /// A letter an argument: i, an integer constant that is not negative; n, an integer or specialization constant;
    /// s, a string; x, anything. Those after '|' are optional, and '*' repeats the last.
    std::string_view arguments{};
    const char* description = "no arguments";
};

constexpr Sites onFunction = AttributeSite::Function;
constexpr Sites onParameter = AttributeSite::Parameter;
constexpr Sites onStageVariable{AttributeSite::Function, AttributeSite::Parameter, AttributeSite::Member};
constexpr Sites onGlobal = AttributeSite::External;
constexpr Sites onResource{AttributeSite::External, AttributeSite::Buffer};
constexpr Sites onVariable = AttributeSite::Variable;
constexpr Sites anywhere = onStageVariable | onResource | onVariable;

constexpr const char* anInteger = "an integer constant that is not negative";
constexpr const char* aString = "a string";
constexpr const char* aBinding = "a binding and optionally a set, as integer constants that are not negative";
constexpr const char* aDecoration = "a decoration's number and its operands";

constexpr auto plainAttributes = sortedByName<AttributeRow>({
    {"numthreads", onFunction, "nnn", "three integer constants"},
    {"shader", onFunction, "s", aString},
    {"domain", onFunction, "s", aString},
    {"partitioning", onFunction, "s", aString},
    {"outputtopology", onFunction, "s", aString},
    {"outputcontrolpoints", onFunction, "i", anInteger},
    {"patchconstantfunc", onFunction, "s", aString},
    {"maxtessfactor", onFunction, "x", "a number"},
    {"maxvertexcount", onFunction, "i", anInteger},
    {"instance", onFunction, "i", anInteger},
    {"earlydepthstencil", onFunction},
    {"waveopsincludehelperlanes", onFunction},
    {"wavesize", onFunction, "i|ii", "one to three integer constants"},
    {"rootsignature", onFunction, "s", aString},
    {"noinline", onFunction},
    {"raypayload", AttributeSite::Struct},
});

constexpr auto vkAttributes = sortedByName<AttributeRow>({
    {"location", onStageVariable, "i", anInteger},
    {"index", onStageVariable, "i", anInteger},
    {"builtin", onStageVariable, "s", aString},
    {"binding", onResource, "i|i", aBinding},
    {"global_cbuffer_binding", onGlobal, "i|i", aBinding},
    {"counter_binding", onGlobal, "i", anInteger},
    {"push_constant", onResource},
    {"shader_record_ext", onResource},
    {"shader_record_nv", onResource},
    {"constant_id", onGlobal, "i", anInteger},
    {"input_attachment_index", onGlobal, "i", anInteger},
    {"image_format", anywhere, "s", aString},
    {"combinedimagesampler", onGlobal},
    {"offset", onGlobal | AttributeSite::Member, "i", anInteger},
    {"aliased_pointer", anywhere},
    {"post_depth_coverage", onFunction},
    {"early_and_late_tests", onFunction},
    {"depth_unchanged", onFunction},
    {"stencil_ref_unchanged_front", onFunction},
    {"stencil_ref_greater_equal_front", onFunction},
    {"stencil_ref_less_equal_front", onFunction},
    {"stencil_ref_unchanged_back", onFunction},
    {"stencil_ref_greater_equal_back", onFunction},
    {"stencil_ref_less_equal_back", onFunction},
    {"spvexecutionmode", onFunction, "i", anInteger},
    {"ext_instruction", onFunction, "i|s", "an opcode and optionally the name of an instruction set"},
    {"ext_capability", anywhere | AttributeSite::Alias, "i", anInteger},
    {"ext_extension", anywhere | AttributeSite::Alias, "s", aString},
    {"ext_decorate", anywhere, "i|x*", aDecoration},
    {"ext_decorate_id", anywhere, "i|x*", aDecoration},
    {"ext_decorate_string", anywhere, "i|s*", aDecoration},
    {"ext_storage_class", anywhere, "i", anInteger},
    {"ext_builtin_input", onVariable, "i", anInteger},
    {"ext_builtin_output", onVariable, "i", anInteger},
    {"ext_reference", onParameter},
    {"ext_literal", onParameter},
});

constexpr const char* siteNames[] = {"a function",       "a parameter", "a struct member",
                                     "a global uniform", "a buffer",    "a static or local variable",
                                     "a type alias",     "a struct"};

const AttributeRow* rowOf(const Attribute& attribute) {
    if (attribute.scope == "vk")
        return findRow(vkAttributes, attribute.name.text());
    return attribute.scope ? nullptr : findRow(plainAttributes, attribute.name.text());
}

bool fits(const AttributeArgument& argument, char letter) {
    const Expr* value = argument.value;
    if (letter == 'x' || letter == 's')
        return letter == 'x' || !value;
    if (!value)
        return false;
    if (letter == 'n' && value->has(ExprFlag::SpecConstant))
        return value->type->isScalar() && isInteger(value->type->scalar);
    const auto integer = constantInteger(value);
    return integer && *integer >= 0 && *integer <= INT32_MAX;
}

bool hasRightArguments(const Attribute& attribute, const AttributeRow& row) {
    std::string_view pattern = row.arguments;
    bool isOptional = false;
    for (const AttributeArgument& argument : attribute.arguments) {
        if (pattern.starts_with('|')) {
            pattern.remove_prefix(1);
            isOptional = true;
        }
        if (pattern.empty() || !fits(argument, pattern.front()))
            return false;
        if (pattern.substr(1) != "*")
            pattern.remove_prefix(1);
    }
    return isOptional || pattern.empty() || pattern.starts_with('|');
}

bool isWellFormed(const Attribute& attribute) {
    const AttributeRow* row = rowOf(attribute);
    return row && hasRightArguments(attribute, *row);
}

/// An `inout` parameter that is decorated Aliased is its argument, not a copy.
bool isAliased(const Annotations& annotations) {
    const auto isTheDecoration = [](const Attribute& each) {
        return isVk(each, "ext_decorate") &&
               integerArgument(each, 0) == static_cast<uint32_t>(spv::Decoration::Aliased);
    };
    return annotations.has(Modifier::Out) &&
           std::any_of(annotations.attributes.begin(), annotations.attributes.end(), isTheDecoration);
}

std::string spell(const Attribute& attribute) {
    return std::string(attribute.scope.text()) + (attribute.scope ? "::" : "") + std::string(attribute.name.text());
}

} // namespace

void checkAttributes(Context& context, const Annotations& annotations, AttributeSite site, SourceLoc declaration) {
    const auto isMistaken = [](const AttributeArgument& each) { return each.value && each.value->isError(); };
    for (const Attribute& attribute : annotations.attributes) {
        const AttributeRow* row = rowOf(attribute);
        const char* where = siteNames[static_cast<size_t>(site)];
        if (!row)
            context.diagnostics.report(UnknownDeclarationAttribute, attribute.loc, spell(attribute));
        else if (!row->sites.has(site) && attribute.scope)
            context.diagnostics.reportAs(context.strictness(), MisplacedVkAttribute,
                                         declaration ? declaration : attribute.loc, spell(attribute), where);
        else if (!row->sites.has(site))
            context.diagnostics.report(IneffectiveAttribute, attribute.loc, spell(attribute), where);
        else if (!hasRightArguments(attribute, *row) &&
                 std::none_of(attribute.arguments.begin(), attribute.arguments.end(), isMistaken))
            context.diagnostics.report(DeclarationAttributeArguments, attribute.loc, spell(attribute),
                                       row->description);
    }
}

bool isVk(const Attribute& attribute, std::string_view name) {
    return attribute.name == name && attribute.scope == "vk" && isWellFormed(attribute);
}

const Attribute* findVk(const Annotations& annotations, std::string_view name) {
    for (const Attribute& attribute : annotations.attributes)
        if (isVk(attribute, name))
            return &attribute;
    return nullptr;
}

const Attribute* findPlain(const Annotations& annotations, std::string_view name) {
    const Attribute* attribute = annotations.find(name);
    return attribute && isWellFormed(*attribute) ? attribute : nullptr;
}

uint32_t integerArgument(const Attribute& attribute, size_t index) {
    return static_cast<uint32_t>(constantInteger(attribute.arguments[index].value).value_or(0));
}

std::optional<uint32_t> vkInteger(const Annotations& annotations, std::string_view name) {
    const Attribute* attribute = findVk(annotations, name);
    return attribute ? std::optional(integerArgument(*attribute, 0)) : std::nullopt;
}

/// The buffer's layout may ask for more, but none asks for less than the alignment of the scalars.
std::optional<uint32_t> statedOffset(Context& context, const Annotations& annotations, const Type* type) {
    const auto offset = vkInteger(annotations, "offset");
    const uint32_t alignment = offset && !type->isError() ? extentOf(type, {Packing::Scalar}).alignment : 1;
    if (offset && *offset % alignment != 0)
        context.diagnostics.report(UnalignedMemberOffset, findVk(annotations, "offset")->loc, type, alignment, *offset);
    return offset;
}

void applyAttributes(Context& context, Variable& variable, const Annotations& annotations) {
    if (annotations.has({Modifier::GloballyCoherent, Modifier::ReorderCoherent}))
        variable.qualifiers.flags.add(Qualifier::Coherent);
    if (variable.type->isUnsizedArray() && isResource(variable.type->withoutArrays())) {
        // A parameter: there is no copying a runtime array.
        variable.type->implicitSize->isRuntime = true;
        variable.qualifiers.flags.add(Qualifier::ByReference);
    }
    if (annotations.attributes.empty())
        return;
    const Storage storage = variable.qualifiers.storage;
    const bool isParameter = (storage >= Storage::ParameterIn && storage <= Storage::ParameterInOut) ||
                             (storage == Storage::ReadOnly && !context.current.function);
    checkAttributes(context, annotations, isParameter ? AttributeSite::Parameter : AttributeSite::Variable,
                    variable.loc);
    if (isParameter && isAliased(annotations))
        variable.qualifiers.flags.add(Qualifier::ByReference);
    if (isParameter)
        return; // An entry point's parameters pass their decorations on to its stage variables.
    applyInlineSpirv(context, variable.qualifiers, annotations);
    applyInlineBuiltin(context, variable, annotations);
}

void applyMemberAnnotations(Context& context, Member& member, const Annotations& annotations) {
    member.qualifiers.layout.majorness = majornessOf(annotations.modifiers);
    if (annotations.attributes.empty())
        return;
    checkAttributes(context, annotations, AttributeSite::Member);
    if (const auto offset = statedOffset(context, annotations, member.type)) {
        member.qualifiers.layout.offset = *offset;
        member.qualifiers.flags.add(Qualifier::ExplicitOffset);
    }
    if (!annotations.semantic)
        applyInlineSpirv(context, member.qualifiers, annotations);
}

void applyFunctionAttributes(Context& context, Function& function, const Annotations& annotations) {
    if (annotations.has({Modifier::GloballyCoherent, Modifier::ReorderCoherent}))
        function.returnQualifiers.flags.add(Qualifier::Coherent);
    checkAttributes(context, annotations, AttributeSite::Function);
    function.isNoInline = function.isNoInline || findPlain(annotations, "noinline");
    applyInlineInstruction(context, function, annotations);
}

} // namespace kiln::front::hlsl
