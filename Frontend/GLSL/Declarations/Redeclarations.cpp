// Redeclaring arrays to size them, and builtins to qualify them (GLSL 4.60 sections 4.1.9, 4.4.1.3, 4.4.2.3 and 7.1).
#include "GLSL/Declarations/Redeclarations.h"

#include "GLSL/Declarations/IoArrays.h"
#include "GLSL/Declarations/LayoutIds.h"
#include "GLSL/Declarations/LayoutRules.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Variables/BuiltinVariables.h"
#include "Link/Interface.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(BadRedeclaration, "a redeclaration of '{}' cannot {}");

using enum Extension;
using ir::Layout;
using ir::Qualifier;
using ir::Storage;
using ir::Type;

/// What a redeclaration may change, besides an array's size.
enum class Change : uint8_t { Nothing, Interpolation, FragCoord, Depth, Layout };

struct Redeclarable {
    std::string_view name;
    Change change;
    Gate gate;
};

constexpr Gate modern =
    since(130, 320).orWith({EXT_shader_io_blocks, OES_shader_io_blocks, EXT_clip_cull_distance}, never, 300);
constexpr Gate separable = with({ARB_separate_shader_objects}, 0, never).compatibilityFrom(150);
constexpr Gate colors = since(130, never);

constexpr Redeclarable redeclarables[] = {
    {"gl_FragCoord", Change::FragCoord, modern.orWith({ARB_fragment_coord_conventions}, 0, never)},
    {"gl_FragDepth", Change::Depth, modern.orWith({ARB_conservative_depth, EXT_conservative_depth})},
    {"gl_FragStencilRefARB", Change::Layout, modern},
    {"gl_ClipDistance", Change::Nothing, modern},
    {"gl_CullDistance", Change::Nothing, modern},
    {"gl_TexCoord", Change::Nothing, since(110, never)},
    {"gl_SampleMask", Change::Layout, modern},
    {"gl_SampleMaskIn", Change::Nothing, modern},
    {"gl_Layer", Change::Layout, with({NV_viewport_array2, NV_stereo_view_rendering})},
    {"gl_ShadingRateEXT", Change::Nothing, modern},
    {"gl_PrimitiveShadingRateEXT", Change::Nothing, modern},
    {"gl_PrimitiveIndicesNV", Change::Nothing, modern},
    {"gl_PrimitivePointIndicesEXT", Change::Nothing, modern},
    {"gl_PrimitiveLineIndicesEXT", Change::Nothing, modern},
    {"gl_PrimitiveTriangleIndicesEXT", Change::Nothing, modern},
    {"gl_FrontColor", Change::Interpolation, colors},
    {"gl_BackColor", Change::Interpolation, colors},
    {"gl_FrontSecondaryColor", Change::Interpolation, colors},
    {"gl_BackSecondaryColor", Change::Interpolation, colors},
    {"gl_Color", Change::Interpolation, colors.onlyIn(Stage::Fragment)},
    {"gl_SecondaryColor", Change::Interpolation, colors.onlyIn(Stage::Fragment)},
    {"gl_Position", Change::Nothing, separable},
    {"gl_PointSize", Change::Nothing, separable},
    {"gl_ClipVertex", Change::Nothing, separable},
    {"gl_FogFragCoord", Change::Nothing, separable},
};

constexpr Gate blockRedeclarations = since(150, 320).orWith({EXT_shader_io_blocks, OES_shader_io_blocks}, never, 310);
constexpr ir::QualifierFlags memberChanges =
    interpolationQualifiers |
    ir::QualifierFlags{Qualifier::Invariant, Qualifier::Precise, Qualifier::Centroid, Qualifier::Sample};

/// Gives `array` the size of `written`, in its cell, so that earlier uses see it. What forbids that, if anything.
std::string_view resize(const Type* array, const Type* written) {
    if (!written->isArray() || !array->isArray())
        return ir::sameType(array, written) || written->isError() ? "" : "change its type";
    if (array->element->isUnsizedArray()) {
        if (const std::string_view problem = resize(array->element, written->element); !problem.empty())
            return problem;
    } else if (!array->element->isBlock() && !ir::sameType(array->element, written->element)) {
        return "change its type";
    }
    if (written->isUnsizedArray())
        return "";
    if (!array->isUnsizedArray())
        return array->arraySize() == written->arraySize() ? "" : "change its size";
    if (array->arraySize() > written->arraySize())
        return "make it too small for an index that was used";
    *array->implicitSize = {.size = written->arraySize(), .isFixed = true};
    return "";
}

std::string_view requalifyFragCoord(Context& context, const Declared& declared, bool wasRedeclared) {
    for (const spv::ExecutionMode mode :
         {spv::ExecutionMode::OriginUpperLeft, spv::ExecutionMode::PixelCenterInteger}) {
        const bool isWanted = std::ranges::any_of(declared.stageRequests, [mode](const StageRequest& request) {
            return request.id->kind == LayoutId::Kind::FragCoordMode &&
                   request.id->value == static_cast<uint32_t>(mode);
        });
        const bool isImplied = mode == spv::ExecutionMode::OriginUpperLeft && context.features.isVulkan();
        if (wasRedeclared && !isImplied && isWanted != context.entry.layout.has(mode))
            return "differ from an earlier one";
        if (isWanted)
            context.addMode(mode);
    }
    return "";
}

std::string_view requalifyDepth(Context& context, const Declared& declared) {
    ir::DepthLayout& depth = context.entry.layout.depth;
    for (const StageRequest& request : declared.stageRequests) {
        const auto wanted = static_cast<ir::DepthLayout>(request.id->value);
        if (request.id->kind != LayoutId::Kind::DepthMode || (depth != ir::DepthLayout::None && depth != wanted))
            return "differ from an earlier one";
        depth = wanted;
    }
    return "";
}

std::string_view requalify(Context& context, Change change, const Symbol& symbol, ir::Qualifiers& qualifiers,
                           const Declared& declared) {
    const bool wasRedeclared = std::exchange(stateOf(*symbol.variable).isRedeclared, true);
    const bool mustPrecedeUse = change == Change::FragCoord ? !wasRedeclared
                                : change == Change::Depth
                                    ? !declared.stageRequests.empty()
                                    : symbol.name == "gl_Position" || symbol.name == "gl_PointSize" ||
                                          symbol.name == "gl_ClipVertex" || symbol.name == "gl_FogFragCoord";
    if (mustPrecedeUse && hasBeenUsed(context, symbol))
        return "follow its first use";
    if (declared.storage != qualifiers.storage || declared.has(ir::memoryQualifiers | auxiliaryQualifiers))
        return "change its storage";
    if (change != Change::Interpolation && declared.has({Qualifier::Flat, Qualifier::NoPerspective}) &&
        !qualifiers.has(Qualifier::Flat))
        return "change its interpolation";
    if (change != Change::Layout &&
        (!declared.layoutName.empty() || (change < Change::FragCoord && !declared.stageRequests.empty())))
        return "add that layout";
    qualifiers.flags.add(declared.flags &
                         ir::QualifierFlags{Qualifier::Invariant, Qualifier::Precise, Qualifier::ViewportRelative});
    qualifiers.decorations = declared.decorations;
    if (change == Change::Interpolation && declared.has(interpolationQualifiers)) {
        qualifiers.flags.remove(interpolationQualifiers);
        qualifiers.flags.add(declared.flags & interpolationQualifiers);
    } else if (change == Change::Layout) {
        applyStageRequests(context, declared);
    }
    return change == Change::FragCoord ? requalifyFragCoord(context, declared, wasRedeclared)
           : change == Change::Depth   ? requalifyDepth(context, declared)
                                       : "";
}

bool redeclareBuiltin(Context& context, const Declared& declared, ir::Name name, const Type* type) {
    const Redeclarable* rule = std::ranges::find(redeclarables, name.text(), &Redeclarable::name);
    const Symbol* symbol =
        rule != std::end(redeclarables) && context.allows(rule->gate) ? findBuiltin(context, name) : nullptr;
    if (!symbol)
        return false;
    ir::Variable& variable = *symbol->variable;
    ir::Member* member =
        symbol->kind == SymbolKind::BlockMember ? &variable.type->members()[symbol->memberIndex] : nullptr;
    ir::Qualifiers& qualifiers = member ? member->qualifiers : variable.qualifiers;
    const Type* current = member ? member->type : variable.type;
    const bool wasSized = current->isArray() && !current->isUnsizedArray() && !isArrayedIo(qualifiers, context.stage);
    std::string_view problem = requalify(context, rule->change, *symbol, qualifiers, declared);
    if (member)
        stateOf(variable).isRedeclared = false;
    if (problem.empty())
        problem = wasSized ? "follow one that gave its size" : resize(current, type);
    if (!problem.empty())
        context.diagnostics.report(BadRedeclaration, declared.loc, name, problem);
    else if (type->isArray())
        checkBuiltinArraySize(context, qualifiers, type->arraySize(), declared.loc);
    listBuiltin(context, variable);
    return true;
}

std::string_view requalifyMember(Context& context, ir::Member& member, const ir::Member& written) {
    const ir::Qualifiers& wanted = written.qualifiers;
    const Layout& layout = wanted.layout;
    if (wanted.has(ir::memoryQualifiers | Qualifier::Patch))
        return "change its storage";
    if (isSet(layout.location) || isSet(layout.offset) || isSet(layout.binding) ||
        layout.majorness != ir::Majorness::None)
        return "add that layout";
    if (wanted.has(Qualifier::PerView) != member.qualifiers.has(Qualifier::PerView))
        return "add or remove 'perviewNV'";
    if (const std::string_view problem = resize(member.type, written.type); !problem.empty())
        return problem;
    if (written.type->isArray())
        checkBuiltinArraySize(context, member.qualifiers,
                              (written.type->element->isArray() ? written.type->element : written.type)->arraySize(),
                              written.loc);
    member.loc = written.loc;
    member.qualifiers.flags.add(wanted.flags & memberChanges);
    if (isSet(layout.xfbOffset))
        member.qualifiers.layout.xfbBuffer = layout.xfbBuffer;
    member.qualifiers.layout.xfbOffset = layout.xfbOffset;
    member.qualifiers.layout.xfbStride = layout.xfbStride;
    claimFeedback(context, layout, member.type, written.loc);
    return "";
}

/// A block without an instance name keeps the members that were left out, hidden, so that their names stay known.
void redeclareMembers(Context& context, ir::Variable& block, const ir::Structure& written) {
    ir::Structure& structure = *structureOf(block);
    for (const ir::Member& member : written.members)
        if (structure.find(member.name) < 0)
            context.diagnostics.report(BadRedeclaration, written.loc, written.name, "add a member");
    size_t kept = 0;
    for (ir::Member member : structure.members) {
        const int index = written.find(member.name);
        member.isHidden = index < 0;
        if (index >= 0) {
            const ir::Member& replacement = written.members[static_cast<size_t>(index)];
            if (const std::string_view problem = requalifyMember(context, member, replacement); !problem.empty())
                context.diagnostics.report(BadRedeclaration, replacement.loc, member.name, problem);
            if (isSet(member.qualifiers.layout.xfbOffset))
                block.qualifiers.layout.xfbBuffer = member.qualifiers.layout.xfbBuffer;
        }
        if (index >= 0 || block.has(ir::VariableFlag::Anonymous))
            structure.members[kept++] = member;
    }
    structure.members.truncate(kept);
}

std::string_view problemOfBlock(const ir::Variable* block, Syntax instance) {
    if (!block)
        return "be in this stage, or have this storage";
    if (block->has(ir::VariableFlag::Anonymous) ? static_cast<bool>(instance) : instance.name() != block->name)
        return "change its instance name";
    if (stateOf(*block).isRedeclared || stateOf(*block).isClaimed || block->has(ir::VariableFlag::Used))
        return "follow its first use, or another redeclaration";
    return "";
}

} // namespace

bool redeclareVariable(Context& context, const Declared& declared, ir::Name name, const Type* type) {
    if (name.text().starts_with("gl_") && context.scopes.atGlobalScope())
        return redeclareBuiltin(context, declared, name, type);
    const Symbol* symbol = type->isArray() ? context.scopes.findIn(context.scopes.current(), name) : nullptr;
    if (!symbol || symbol->kind != SymbolKind::Variable || !symbol->variable->type->implicitSize)
        return false;
    ir::Variable& variable = *symbol->variable;
    if (!variable.type->isUnsizedArray() && !isArrayedIo(variable.qualifiers, context.stage))
        return false;
    if (const std::string_view problem = resize(variable.type, type); !problem.empty())
        context.diagnostics.report(BadRedeclaration, declared.loc, name, problem);
    return true;
}

bool redeclareBlock(Context& context, Declared& declared, const Type* type, Syntax instance) {
    const ir::Structure& written = *type->withoutArrays()->structure;
    if (!written.name.text().starts_with("gl_"))
        return false;
    // What a passthrough block without an instance name receives is what the stage emits.
    const bool standsForOutput = declared.has(Qualifier::Passthrough) && !instance;
    ir::Variable* block = findBuiltinBlock(context, written.name, standsForOutput ? Storage::Output : declared.storage);
    if (!block && context.features.enabled(EXT_spirv_intrinsics))
        return false;
    context.require(blockRedeclarations, declared.loc, "a redeclaration of", written.name.text());
    if (const std::string_view problem = problemOfBlock(block, instance); !problem.empty()) {
        context.diagnostics.report(BadRedeclaration, declared.loc, written.name, problem);
        return true;
    }
    stateOf(*block).isRedeclared = true;
    block->loc = declared.loc;
    placeFeedbackMembers(context, declared, written.members.span());
    declareFeedbackStride(context, declared.layout, declared.loc);
    redeclareMembers(context, *block, written);
    if (declared.has(Qualifier::Passthrough)) {
        block->qualifiers = {.storage = Storage::Input, .flags = Qualifier::Passthrough};
        if (!type->isArray() && block->type->isArray())
            block->type = block->type->element;
    } else if (block->type->isArray() || type->isArray()) {
        if (const std::string_view problem = resize(block->type, type); !problem.empty())
            context.diagnostics.report(BadRedeclaration, declared.loc, written.name, problem);
    }
    listBuiltin(context, *block);
    return true;
}

} // namespace kiln::front::glsl
