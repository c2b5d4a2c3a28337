#include "HLSL/Interface/Signature.h"

#include "HLSL/Context.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Resources.h"
#include "HLSL/Interface/StageAttributes.h"
#include "HLSL/Objects/InlineSpirv.h"
#include "HLSL/Objects/Methods.h"

#include <charconv>

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(MissingSemantic, "{} needs a semantic, as {}");
KILN_ERROR(InvalidSemantic, "'{}' cannot be {}");
KILN_ERROR(DuplicateSemantic, "semantic '{}' is used more than once for {}");
KILN_ERROR(StageVariableType, "'{}' cannot have type '{}': it must be {}");
KILN_ERROR(InvalidStageAttribute, "[[vk::{}]] {}");
KILN_ERROR(InterpolatedInteger, "'{}' of type '{}' cannot be interpolated: only 'nointerpolation' suits it");

constexpr Modifiers interpolatingModifiers{Modifier::Linear, Modifier::Centroid, Modifier::NoPerspective,
                                           Modifier::Sample};
constexpr Modifiers interpolationModifiers = interpolatingModifiers | Modifier::NoInterpolation;
constexpr Builtin barycentricsWithoutPerspective{spv::BuiltIn::BaryCoordNoPerspKHR, "BaryCoordNoPerspKHR"};
/// Far more than any device has, and few enough to be copied one by one.
constexpr uint32_t mostStageScalars = 65536;

Semantic parseSemantic(std::string_view text) {
    Semantic semantic{text, text.substr(0, text.find_last_not_of("0123456789") + 1)};
    std::from_chars(text.data() + semantic.name.size(), text.data() + text.size(), semantic.index);
    return semantic;
}

Semantic advanced(Context& context, const Semantic& semantic, uint32_t steps) {
    if (steps == 0 || semantic.text.empty())
        return semantic;
    return parseSemantic(context.arena.text(std::string(semantic.name) + std::to_string(semantic.index + steps)));
}

Storage storageAt(Point point) { return isOutput(point) ? Storage::Output : Storage::Input; }

bool needsFlat(const Type* type) {
    const ScalarKind kind = type->withoutArrays()->scalar;
    return !isFloat(kind) || kind == ScalarKind::Double;
}

QualifierFlags interpolationOf(Modifiers modifiers) {
    QualifierFlags flags;
    flags.set(Qualifier::Flat, modifiers.has(Modifier::NoInterpolation));
    flags.set(Qualifier::NoPerspective, modifiers.has(Modifier::NoPerspective));
    flags.set(Qualifier::Sample, modifiers.has(Modifier::Sample));
    flags.set(Qualifier::Centroid, modifiers.has(Modifier::Centroid) && !modifiers.has(Modifier::Sample));
    return flags;
}

/// Structs are, and in glslang's convention so is an array among their members, unless it is a builtin.
bool isSplit(const Context& context, const PortDeclaration& declaration, const Semantic& semantic) {
    if (declaration.type->withoutArrays()->isStruct())
        return true;
    const bool isMember = declaration.name.find('.') != std::string::npos;
    return declaration.type->isArray() && isMember && context.hlsl.names == HlslConvention::Glslang &&
           !findSystemValue(semantic.name, declaration.point).builtin && !findVk(*declaration.annotations, "builtin");
}

void declareDepth(Context& context, EntryPoint& entry, DepthLayout depth) {
    entry.layout.depth = depth;
    addMode(context, entry, spv::ExecutionMode::DepthReplacing);
    if (depth != DepthLayout::Any)
        addMode(context, entry,
                depth == DepthLayout::Less ? spv::ExecutionMode::DepthLess : spv::ExecutionMode::DepthGreater);
}

/// What the declared type must be, if it does not suit the builtin; else empty.
std::string whyUnsuitable(const Context& context, const Port& port, const SystemValue& system) {
    const Type* element = port.type->withoutArrays();
    const bool wantsFloat = isFloat(system.scalar);
    const uint32_t most = system.arraySize != 0 ? system.arraySize : system.components;
    const uint32_t size = port.type->flatSize();
    const bool isWhole = system.components > 1 && (isOutput(port.point) || system.builtin.id == spv::BuiltIn::Position);
    if ((!element->isMatrix() || size == 1) && (isFloat(element->scalar) == wantsFloat || context.hlsl.lenient) &&
        (isWhole ? size == most && !port.type->isArray() : size <= most))
        return {};
    const std::string kind = wantsFloat ? "floating-point" : "integer";
    if (system.arraySize == SystemValue::gathered)
        return "floating-point scalars or vectors";
    if (most == 1)
        return "one " + kind + " value";
    return (isWhole ? "a vector of " : "at most ") + std::to_string(most) + " " + kind + " values";
}

} // namespace

Port* Signature::add(const PortDeclaration& declaration) {
    Port* port = context_.arena.make<Port>(declaration.type, declaration.point, declaration.vertexCount);
    const auto isNotData = [](const Type& part) {
        return part.isUnsizedArray() || part.sizeExpression || (part.scalar == ScalarKind::None && !part.isAggregate());
    };
    if (declaration.type->contains(isNotData) || declaration.type->flatSize() > mostStageScalars) {
        context_.diagnostics.report(StageVariableType, declaration.loc, declaration.name, declaration.type,
                                    "numeric data of a fixed, moderate size");
        return port;
    }
    Inherited inherited;
    fill(*port, declaration, inherited);
    return port;
}

Port* Signature::addBuiltin(const PortDeclaration& declaration, const SystemValue& system) {
    Port* port = context_.arena.make<Port>(declaration.type, declaration.point, declaration.vertexCount);
    port->semantic = parseSemantic(system.name);
    port->loc = declaration.loc;
    bindBuiltin(*port, declaration, system, {});
    return port;
}

void Signature::fill(Port& port, const PortDeclaration& declaration, Inherited& inherited) {
    port = {declaration.type, declaration.point, declaration.vertexCount};
    port.loc = declaration.loc;
    const Annotations& annotations = *declaration.annotations;

    // An outer semantic overrides those of members, which then take its successive indices.
    Inherited own = inherited;
    const bool startsSemantic = inherited.semantic.text.empty();
    if (startsSemantic) {
        own.semantic = advanced(context_, parseSemantic(annotations.semantic.text()), inherited.element);
        own.semanticLoc = annotations.semanticLoc;
    }
    if (annotations.has(interpolationModifiers))
        own.interpolation = annotations.modifiers & interpolationModifiers;
    const Attribute* location = findVk(annotations, "location");
    if (location) {
        own.location = integerArgument(*location, 0);
        port.locationLoc = location->loc;
    }

    if (isSplit(context_, declaration, own.semantic))
        fillParts(port, declaration, own);
    else
        fillLeaf(port, declaration, own);
    if (!startsSemantic)
        inherited.semantic = own.semantic;
    if (!location)
        inherited.location = own.location;
}

void Signature::fillParts(Port& port, const PortDeclaration& declaration, Inherited& inherited) {
    const Type* type = declaration.type;
    port.parts = context_.arena.array<Port>(type->isArray() ? type->arraySize() : type->members().size());
    const uint32_t firstElement = inherited.element * static_cast<uint32_t>(port.parts.size());
    for (uint32_t index = 0; index < port.parts.size(); ++index) {
        PortDeclaration part = declaration;
        if (type->isArray()) {
            part.name += "[" + std::to_string(index) + "]";
            part.type = type->element;
            part.annotations = &noAnnotations;
            inherited.element = firstElement + index;
        } else {
            const Member& member = type->members()[index];
            part.name += "." + std::string(member.name.text());
            part.type = member.type;
            part.annotations = &annotationsOf(member);
            part.loc = member.loc;
        }
        fill(port.parts[index], part, inherited);
    }
}

const SystemValue* Signature::classify(const Port& port, const PortDeclaration& declaration, bool& isValid) const {
    Diagnostics& diagnostics = context_.diagnostics;
    const Annotations& annotations = *declaration.annotations;
    if (const Attribute* attribute = findVk(annotations, "builtin")) {
        const Name name = attribute->arguments[0].text;
        const SystemValue* system = findVkBuiltin(name.text());
        isValid = system && (system->asBuiltin | system->asVariable).has(port.point);
        if (!isValid)
            diagnostics.report(InvalidSemantic, attribute->loc, name, describe(port.point));
        else if (findVk(annotations, "location"))
            diagnostics.report(InvalidStageAttribute, attribute->loc, "builtin", "cannot be combined with a location");
        return isValid && system->asBuiltin.has(port.point) ? system : nullptr;
    }
    if (port.semantic.text.empty()) {
        const bool isResult = declaration.name.starts_with('@') && declaration.name.find('.') == std::string::npos;
        diagnostics.reportAs(context_.strictness(), MissingSemantic, port.loc,
                             isResult ? "the result"
                                      : "'" + declaration.name.substr(declaration.name.rfind('.') + 1) + "'",
                             describe(port.point));
        isValid = hasLocations(port.point);
        return nullptr;
    }
    const std::string_view name = port.semantic.name;
    const SystemValueUse use =
        findSystemValue(context_.hlsl.dx9Compatible ? modernSemantic(name, port.point) : name, port.point);
    if (!use.isAllowed) {
        diagnostics.reportAs(context_.strictness(), InvalidSemantic, port.loc, port.semantic.text,
                             describe(port.point));
        SpellingGuess guess(name);
        considerSystemValues(guess, port.point);
        guess.note(diagnostics, port.loc);
    }
    isValid = use.isAllowed || hasLocations(port.point);
    return use.builtin;
}

void Signature::fillLeaf(Port& port, const PortDeclaration& declaration, Inherited& inherited) {
    port.semantic = inherited.semantic;
    if (!port.semantic.text.empty())
        port.loc = inherited.semanticLoc;
    inherited.semantic = advanced(context_, inherited.semantic, 1);
    bool isValid = true;
    const SystemValue* system = classify(port, declaration, isValid);
    if (!isValid)
        return;
    checkUnique(port, declaration.stream);
    if (system)
        bindBuiltin(port, declaration, *system, inherited.interpolation);
    else
        bindLocation(port, declaration, inherited);
    if (!port.variable)
        return;
    if (context_.hlsl.semanticDecorations && !port.semantic.text.empty() && !port.variable->qualifiers.decorations)
        addStringDecoration(context_, *port.variable, spv::Decoration::UserSemantic, port.semantic.text);
    if (declaration.annotations != &annotationsOf(*entry_.function))
        applyInlineSpirv(context_, port.variable->qualifiers, *declaration.annotations);
    leaves_.push_back(&port);
}

void Signature::checkUnique(const Port& port, uint32_t stream) {
    if (port.semantic.text.empty() || context_.hlsl.lenient || port.point == Point::HullIn)
        return;
    std::string key = std::to_string(static_cast<int>(port.point)) + ":" + std::to_string(stream) + ":";
    for (const char letter : port.semantic.name)
        key += toLower(letter);
    if (!semantics_.insert(context_.arena.text(key + std::to_string(port.semantic.index))).second)
        context_.diagnostics.report(DuplicateSemantic, port.loc, port.semantic.text, describe(port.point));
}

Variable* Signature::newVariable(const Port& port, const PortDeclaration& declaration, const Type* type) {
    const std::string prefix = isOutput(port.point) ? "out.var." : "in.var.";
    const bool isDxc = context_.hlsl.names == HlslConvention::Dxc;
    const Name name = context_.names.intern(isDxc ? prefix + std::string(port.semantic.text) : declaration.name);
    if (port.vertexCount != 0)
        type = context_.types.array(type, port.vertexCount);
    Variable* variable = context_.ast.variable(name, type, storageAt(port.point), port.loc);
    variable->flags.add(VariableFlag::AtGlobalScope);
    variable->semantic = port.semantic.text;
    variable->qualifiers.layout.stream = declaration.stream;
    variable->qualifiers.flags.set(Qualifier::Precise,
                                   isOutput(port.point) && declaration.annotations->has(Modifier::Precise));
    return variables_.emplace_back(variable);
}

Variable* Signature::findBuiltin(spv::BuiltIn id, Storage storage) const {
    for (Variable* variable : variables_)
        if (const Qualifiers& own = variable->qualifiers;
            own.builtin && own.builtin->id == id && own.storage == storage)
            return variable;
    return nullptr;
}

void Signature::bindBuiltin(Port& port, const PortDeclaration& declaration, const SystemValue& system,
                            Modifiers interpolation) {
    if (const std::string why = whyUnsuitable(context_, port, system); !why.empty()) {
        context_.diagnostics.report(StageVariableType, port.loc, system.name, port.type, why);
        return;
    }
    using enum spv::BuiltIn;
    const bool isBarycentric = system.builtin.id == BaryCoordKHR;
    const Builtin& builtin =
        isBarycentric && interpolation.has(Modifier::NoPerspective) ? barycentricsWithoutPerspective : system.builtin;
    port.system = &system;
    // An entry point may have each builtin only once, and IsHelperLane() reads this one too.
    port.variable =
        builtin.id == HelperInvocation ? helperInvocation(context_) : findBuiltin(builtin.id, storageAt(port.point));
    if (port.variable)
        return;

    // Vulkan takes integers of either sign, so the declared one needs no conversion.
    const ScalarKind declared = port.type->withoutArrays()->scalar;
    const bool keepsSign = isInteger(system.scalar) && (declared == ScalarKind::Int || declared == ScalarKind::Uint);
    const Type* type = context_.types.scalarOrVector(keepsSign ? declared : system.scalar, system.components);
    port.variable =
        newVariable(port, declaration, system.arraySize ? context_.types.array(type, system.arraySize) : type);

    Qualifiers& qualifiers = port.variable->qualifiers;
    qualifiers.builtin = &builtin;
    QualifierFlags& flags = qualifiers.flags;
    if (port.point == Point::PixelIn && (isBarycentric || builtin.id == FragCoord))
        flags.add(interpolationOf(interpolation) & QualifierFlags{Qualifier::Centroid, Qualifier::Sample});
    flags.set(Qualifier::Flat, port.point == Point::PixelIn && isInteger(system.scalar));
    flags.set(Qualifier::Patch, builtin.id == TessLevelOuter || builtin.id == TessLevelInner);
    flags.set(Qualifier::PerPrimitive, port.point == Point::MeshPrimitiveOut && system.name != "indices");
    flags.set(Qualifier::Invariant, builtin.id == Position && flags.has(Qualifier::Precise));

    if (builtin.id == FragDepth)
        declareDepth(context_, entry_, system.depth);
}

void Signature::bindLocation(Port& port, const PortDeclaration& declaration, Inherited& inherited) {
    const ScalarKind declared = port.type->withoutArrays()->scalar;
    const ScalarKind stored = declared == ScalarKind::Bool ? ScalarKind::Uint : declared;
    port.variable = newVariable(port, declaration, context_.types.withScalar(port.type, stored));
    Qualifiers& qualifiers = port.variable->qualifiers;
    qualifiers.layout.location = inherited.location;
    if (inherited.location != Layout::unset)
        inherited.location += locationCountOf(port.type);

    if (const Attribute* index = findVk(*declaration.annotations, "index")) {
        qualifiers.layout.index = integerArgument(*index, 0);
        if (port.point != Point::PixelOut || qualifiers.layout.index > 1)
            context_.diagnostics.report(InvalidStageAttribute, index->loc, "index",
                                        "must be 0 or 1, on a pixel shader's output");
    }
    qualifiers.flags.set(Qualifier::Patch, port.point == Point::PatchConstantOut || port.point == Point::DomainIn);
    qualifiers.flags.set(Qualifier::PerPrimitive, port.point == Point::MeshPrimitiveOut);

    const bool isDxc = context_.hlsl.names == HlslConvention::Dxc;
    const bool isRasterized =
        port.point == Point::PixelIn || (isDxc && Points{Point::VertexOut, Point::MeshVertexOut}.has(port.point));
    // Only a pixel shader's input must be flat. On outputs it is for reflection, and goes where DXC has it.
    const bool staysPlain =
        isOutput(port.point) && (port.type->isArray() || declaration.annotations->has(Modifier::Out));
    if (isRasterized && needsFlat(port.type) && !staysPlain) {
        if (inherited.interpolation.has(interpolatingModifiers))
            context_.diagnostics.reportAs(context_.strictness(), InterpolatedInteger, port.loc, port.semantic.text,
                                          port.type);
        qualifiers.flags.add(Qualifier::Flat);
    } else if (isRasterized || (!isDxc && isOutput(port.point) && port.point != Point::PixelOut)) {
        qualifiers.flags.add(interpolationOf(inherited.interpolation));
    }
    if (port.point == Point::PixelIn && qualifiers.has(Qualifier::Flat))
        port.flatness = !inherited.interpolation.has(Modifier::NoInterpolation) ? Flatness::OfType
                        : needsFlat(port.type) || declaration.annotations->has(Modifier::NoInterpolation)
                            ? Flatness::Declared
                            : Flatness::Inherited;
}

/// Clip distances, and likewise cull distances, share one array, in the order of their semantics' indices.
void Signature::gatherDistances() {
    std::vector<Port*> distances;
    std::copy_if(leaves_.begin(), leaves_.end(), std::back_inserter(distances),
                 [](const Port* leaf) { return leaf->system && leaf->system->arraySize == SystemValue::gathered; });
    std::stable_sort(distances.begin(), distances.end(), [](const Port* a, const Port* b) {
        return std::pair(a->variable->index, a->semantic.index) < std::pair(b->variable->index, b->semantic.index);
    });
    const Port* previous = nullptr;
    for (Port* leaf : distances) {
        if (previous && previous->variable == leaf->variable)
            leaf->firstElement = previous->firstElement + previous->type->flatSize();
        const Type* type =
            context_.types.array(context_.types.floatType(), leaf->firstElement + leaf->type->flatSize());
        leaf->variable->type = leaf->vertexCount != 0 ? context_.types.array(type, leaf->vertexCount) : type;
        previous = leaf;
    }
}

void Signature::finish() {
    gatherDistances();
    for (const bool outputs : {false, true}) {
        std::vector<Port*> located;
        std::copy_if(leaves_.begin(), leaves_.end(), std::back_inserter(located),
                     [&](const Port* leaf) { return !leaf->system && isOutput(leaf->point) == outputs; });
        assignLocations(context_, std::move(located));
    }
}

} // namespace kiln::front::hlsl
