#include "HLSL/Annotations.h"

#include "HLSL/Expressions/Conversions.h"
#include "HLSL/Expressions/Expressions.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace kiln::front::hlsl {
using namespace ir;

namespace {

KILN_ERROR(ConflictingModifiers, "'{}' cannot be combined with '{}'");
KILN_ERROR(MalformedAnnotation, "malformed '{}'; write it like '{}'");
KILN_ERROR(UnknownAnnotation, "unknown annotation '{}'; expected a semantic, 'register' or 'packoffset'");

/// In the order of Modifier.
constexpr std::array<std::string_view, 34> modifierKeywords{"const",
                                                            "static",
                                                            "extern",
                                                            "uniform",
                                                            "groupshared",
                                                            "shared",
                                                            "volatile",
                                                            "precise",
                                                            "inline",
                                                            "export",
                                                            "in",
                                                            "out",
                                                            "row_major",
                                                            "column_major",
                                                            "snorm",
                                                            "unorm",
                                                            "unsigned",
                                                            "globallycoherent",
                                                            "reordercoherent",
                                                            "linear",
                                                            "centroid",
                                                            "nointerpolation",
                                                            "noperspective",
                                                            "sample",
                                                            "center",
                                                            "point",
                                                            "line",
                                                            "triangle",
                                                            "lineadj",
                                                            "triangleadj",
                                                            "vertices",
                                                            "indices",
                                                            "primitives",
                                                            "payload"};
static_assert(modifierKeywords.size() == static_cast<size_t>(Modifier::Payload) + 1);

constexpr std::array<std::pair<Modifier, Modifier>, 5> exclusiveModifiers{{
    {Modifier::RowMajor, Modifier::ColumnMajor},
    {Modifier::SNorm, Modifier::UNorm},
    {Modifier::Static, Modifier::Extern},
    {Modifier::Static, Modifier::Uniform},
    {Modifier::GroupShared, Modifier::Uniform},
}};

Name lowerCase(Context& context, Name name) {
    if (std::ranges::all_of(name.text(), [](char letter) { return toLower(letter) == letter; }))
        return name;
    std::string text(name.text());
    std::ranges::transform(text, text.begin(), toLower);
    return context.names.intern(text);
}

/// The number in a word such as `t12` or `space3`.
std::optional<uint32_t> numberAfter(std::string_view word, size_t prefixSize) {
    uint32_t number = 0;
    const char* end = word.data() + word.size();
    const auto result = std::from_chars(word.data() + std::min(prefixSize, word.size()), end, number);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

/// One of `ps_5_0`, `t3`, `t3[2]` and `space1`. Returns whether it is well formed.
bool readRegisterPart(Context& context, Syntax part, bool mayBeProfile, Register& result) {
    int64_t offset = 0;
    if (part.is(SyntaxKind::Index)) {
        offset =
            requireConstantInteger(context, checkExpression(context, part.child(1)), "a register offset").value_or(0);
        part = part.child(0);
    }
    if (!part.is(SyntaxKind::Identifier))
        return false;
    const std::string_view word = lowerCase(context, part.name()).text();
    if (word.starts_with("space")) {
        result.space = numberAfter(word, 5);
        return result.space.has_value();
    }
    if (const std::optional<uint32_t> index = numberAfter(word, 1)) {
        result.letter = word[0];
        result.index = *index + static_cast<uint32_t>(offset);
        return true;
    }
    result.profile = part.name();
    return mayBeProfile;
}

Register readRegister(Context& context, Syntax annotation) {
    Register result;
    result.loc = annotation.loc();
    for (uint32_t index = 0; index < annotation.size(); ++index) {
        const Syntax part = annotation.child(index);
        if (!readRegisterPart(context, part, index == 0 && annotation.size() > 1, result))
            context.diagnostics.report(MalformedAnnotation, part.loc(), "register", "register(t0, space1)");
    }
    return result;
}

std::optional<uint32_t> readPackOffset(Context& context, Syntax annotation) {
    Syntax place = annotation.child(0);
    size_t component = 0;
    if (place.is(SyntaxKind::Member)) {
        const std::string_view letter = place.name().text();
        component = letter.size() == 1 ? std::string_view("xyzwrgba").find(letter) : std::string_view::npos;
        place = place.child(0);
    }
    if (annotation.size() == 1 && place.is(SyntaxKind::Identifier) && component != std::string_view::npos) {
        const std::string_view word = place.name().text();
        const std::optional<uint32_t> index = numberAfter(word, 1);
        if (toLower(word[0]) == 'c' && index && *index < UINT32_MAX / 16)
            return *index * 16 + static_cast<uint32_t>(component % 4) * 4;
    }
    context.diagnostics.report(MalformedAnnotation, annotation.loc(), "packoffset", "packoffset(c1.y)");
    return std::nullopt;
}

AttributeArgument readAttributeArgument(Context& context, Syntax argument) {
    if (argument.is(SyntaxKind::StringLiteral))
        return {nullptr, argument.name(), argument.loc()};
    Expr* value = resolveLiteral(context, decay(context, checkExpression(context, argument)));
    if (const auto* string = value->as<StringLiteral>())
        return {nullptr, context.names.intern(string->text), argument.loc()};
    return {value, {}, argument.beginLoc()};
}

} // namespace

const Attribute* Annotations::find(std::string_view name, std::string_view scope) const {
    for (const Attribute& attribute : attributes)
        if (attribute.name == name && attribute.scope == scope)
            return &attribute;
    return nullptr;
}

bool equalsIgnoringCase(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, toLower, toLower);
}

std::string_view spelling(Modifier modifier) { return modifierKeywords[static_cast<size_t>(modifier)]; }

Modifiers readModifiers(Context& context, Syntax qualifiers) {
    Modifiers modifiers;
    for (const Syntax qualifier : qualifiers) {
        const std::string_view word = qualifier.name().text();
        if (const auto found = std::ranges::find(modifierKeywords, word); found != modifierKeywords.end())
            modifiers.add(static_cast<Modifier>(found - modifierKeywords.begin()));
        else if (word == "constexpr")
            modifiers.add(Modifier::Const);
        else if (word == "inout")
            modifiers.add({Modifier::In, Modifier::Out});
        // The grammar's other words, `signed`, `cbuffer` and `tbuffer`, modify nothing.
    }
    if (qualifiers.size() > 1)
        for (const auto& [first, second] : exclusiveModifiers)
            if (modifiers.hasAll({first, second}))
                context.diagnostics.report(ConflictingModifiers, qualifiers.child(0).loc(), spelling(first),
                                           spelling(second));
    return modifiers;
}

std::span<const Attribute> readAttributes(Context& context, Syntax attributes) {
    const std::span<Attribute> result = context.arena.array<Attribute>(attributes.size());
    for (uint32_t index = 0; index < result.size(); ++index) {
        const Syntax attribute = attributes.child(index);
        const auto [argumentList, scope] = attribute.parts<2>();
        const std::span<AttributeArgument> arguments = context.arena.array<AttributeArgument>(argumentList.size());
        for (uint32_t position = 0; position < arguments.size(); ++position)
            arguments[position] = readAttributeArgument(context, argumentList.child(position));
        result[index] = {lowerCase(context, scope.name()), lowerCase(context, attribute.name()), attribute.loc(),
                         arguments};
    }
    return result;
}

const Annotations& readAnnotations(Context& context, Modifiers modifiers, std::span<const Attribute> attributes,
                                   Syntax annotations) {
    if (modifiers.empty() && attributes.empty() && !annotations)
        return noAnnotations;
    Annotations& result = *context.arena.make<Annotations>();
    result.modifiers = modifiers;
    result.attributes = attributes;
    ArenaList<Register> registers;
    for (const Syntax annotation : annotations) {
        if (annotation.is(SyntaxKind::Semantic)) {
            result.semantic = annotation.name();
            result.semanticLoc = annotation.loc();
        } else if (!annotation.is(SyntaxKind::Annotation)) {
            continue;
        } else if (annotation.name() == "register") {
            registers.push(context.arena, readRegister(context, annotation));
        } else if (annotation.name() == "packoffset") {
            result.packOffset = readPackOffset(context, annotation);
            result.packOffsetLoc = annotation.loc();
        } else if (annotation.name() != "read" && annotation.name() != "write") {
            // Payload access qualifiers are promises that SPIR-V has no way to state.
            context.diagnostics.report(UnknownAnnotation, annotation.loc(), annotation.name());
        }
    }
    result.registers = registers.span();
    return result;
}

const Annotations& annotationsOf(const Variable& variable) {
    return variable.detail ? *static_cast<const Annotations*>(variable.detail) : noAnnotations;
}

const Annotations& annotationsOf(const Member& member) {
    return member.detail ? *static_cast<const Annotations*>(member.detail) : noAnnotations;
}

} // namespace kiln::front::hlsl
