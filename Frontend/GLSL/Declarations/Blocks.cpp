// Interface blocks (GLSL 4.60 sections 4.3.9 and 4.4.5), and the blocks of GL_EXT_buffer_reference.
#include "Check/Lookup.h"
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/IoArrays.h"
#include "GLSL/Declarations/LayoutRules.h"
#include "GLSL/Declarations/Redeclarations.h"
#include "GLSL/Declarations/RelaxedVulkan.h"
#include "GLSL/Declarations/State.h"
#include "GLSL/Declarations/StorageRules.h"
#include "GLSL/Declarations/Types.h"
#include "GLSL/Words.h"
#include "Link/BlockLayout.h"
#include "Link/Interface.h"
#include "Types/TypeLimits.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(BlockNeedsStorage, "a block must be 'uniform', 'buffer', 'in' or 'out'");
KILN_ERROR(MemberContradictsBlock, "a member's '{}' must be that of its block");
KILN_ERROR(PartialMemberLocations, "either the block or each of its members needs a location");
KILN_ERROR(BlockNameReused, "there is already a '{}' block named '{}'");
KILN_ERROR(MemberOverlaps, "offset {} lies within other members, which end at {}");
KILN_ERROR(BlockTooLarge, "this member makes its block larger than 4 GiB");

using enum Extension;
using ir::Layout;
using ir::Packing;
using ir::Qualifier;
using ir::Storage;
using ir::Type;

using Storages = ir::Flags<Storage>;

constexpr Gate uniformBlocks =
    since(140, 300).orWith({ARB_uniform_buffer_object, ARB_shader_storage_buffer_object}, 0, never);
constexpr Gate ioBlocks = since(150, 320)
                              .orWith({ARB_separate_shader_objects}, 0, never)
                              .orWith({EXT_shader_io_blocks, OES_shader_io_blocks}, never, 310);
constexpr Gate memberLayouts = since(440, 320)
                                   .orWith({ARB_enhanced_layouts}, 140, never)
                                   .orWith({EXT_shader_io_blocks, OES_shader_io_blocks}, never, 310);
constexpr Gate memberOffsets = since(440, never).orWith({ARB_enhanced_layouts}, 140, never);
constexpr Stages inputBlockStages{Stage::TessControl, Stage::TessEvaluation, Stage::Geometry, Stage::Fragment,
                                  Stage::Mesh};
constexpr Stages outputBlockStages{Stage::Vertex,   Stage::TessControl, Stage::TessEvaluation,
                                   Stage::Geometry, Stage::Mesh,        Stage::Task};
constexpr uint32_t defaultReferenceAlignment = 16;

bool hasKnownOffsets(Packing packing) { return packing >= Packing::Std140; }

bool hasOffset(const ir::Member& member) { return isSet(member.qualifiers.layout.offset); }

void checkBlockQualifiers(Context& context, Declared& block) {
    const ir::SourceLoc loc = block.loc;
    switch (block.storage) {
    case Storage::Uniform:
        context.require(uniformBlocks, loc, "a uniform block");
        if (block.layout.packing == Packing::Std430 && !block.has(Qualifier::PushConstant))
            context.require(with({EXT_scalar_block_layout}), loc, "'std430' on a uniform block");
        break;
    case Storage::Input: context.require(ioBlocks.onlyIn(inputBlockStages), loc, "an input block"); break;
    case Storage::Output: context.require(ioBlocks.onlyIn(outputBlockStages), loc, "an output block"); break;
    case Storage::Shared:
        if (context.require(with({EXT_shared_memory_block}), loc, "a shared block") && context.features.isSpirv() &&
            context.options.target.spirv < SpirvVersion::V1_4)
            context.diagnostics.report(QualifierNeeds, loc, "shared", "SPIR-V 1.4 or later on a block");
        break;
    case Storage::Global:
    case Storage::Const:
    case Storage::TaskPayload:
    case Storage::TileImage: context.diagnostics.report(BlockNeedsStorage, loc); break;
    default: break;
    }
    const bool isTaskMemory =
        context.stage == Stage::Task || (context.stage == Stage::Mesh && block.storage == Storage::Input);
    if (isStageIo(block.storage) && isTaskMemory != block.has(Qualifier::PerTask))
        context.diagnostics.report(QualifierNeeds, loc, "taskNV",
                                   "a task shader's output or a mesh shader's input, and those need it");
    forbidStageRequests(context, block);
    if (block.isLegacyStorage)
        context.diagnostics.report(MisplacedQualifier, loc, "attribute or varying", "a block");
    if (std::exchange(block.precision, ir::Precision::None) != ir::Precision::None)
        context.reportPedantic(IneffectiveQualifier, loc, "precision", "a block");
    ir::QualifierFlags forbidden = interpolationQualifiers | Qualifier::Centroid | Qualifier::Sample;
    forbidden.set(Qualifier::Invariant, !context.declarations.outputsAreInvariant);
    forbid(context, block, forbidden, "a block; put it on the members");
}

void applyDefaults(Context& context, Declared& block) {
    const DeclarationState& state = context.declarations;
    const bool isStd430 = block.has({Qualifier::PushConstant, Qualifier::ShaderRecord, Qualifier::PerTask});
    if (isStd430 && block.layout.packing == Packing::None)
        block.layout.packing = Packing::Std430;
    inheritLayout(block.layout, block.storage == Storage::Uniform               ? state.uniformDefaults
                                : block.storage == Storage::Buffer              ? state.bufferDefaults
                                : block.storage == Storage::Shared              ? state.sharedDefaults
                                : block.storage == Storage::Output && !isStd430 ? state.outputDefaults
                                                                                : Layout());
    if (isSet(block.layout.align) && !hasKnownOffsets(block.layout.packing))
        context.diagnostics.report(QualifierNeeds, block.loc, "align", "the packing 'std140', 'std430' or 'scalar'");
}

void checkMemberQualifiers(Context& context, const Declared& member, const Declared& block) {
    const Layout& layout = member.layout;
    const ir::SourceLoc loc = member.loc;
    forbidStageRequests(context, member);
    forbid(context, member, Qualifier::NonUniform, "a member");
    if (!isStageIo(block.storage))
        forbid(context, member, interpolationQualifiers | auxiliaryQualifiers | Qualifier::Invariant,
               "a member of a uniform or buffer block");
    if (member.layoutName.empty())
        return;
    if (isSet(layout.stream) && layout.stream != block.layout.stream)
        context.diagnostics.report(MemberContradictsBlock, loc, "stream");
    if (isSet(layout.xfbBuffer) && layout.xfbBuffer != block.layout.xfbBuffer)
        context.diagnostics.report(MemberContradictsBlock, loc, "xfb_buffer");
    if (layout.packing != Packing::None || isSet(layout.binding) || isSet(layout.set) || isSet(layout.constantId) ||
        isSet(layout.attachmentIndex) || member.has(unboundResources))
        context.diagnostics.report(MisplacedQualifier, loc, member.layoutName, "a member");
    if (isSet(layout.location) && !isStageIo(block.storage))
        context.diagnostics.report(MisplacedQualifier, loc, "location", "a member of a uniform or buffer block");
    else if (isSet(layout.location))
        context.require(memberLayouts, loc, "a location on a member");
    if (isSet(layout.offset) && !context.features.isSpirv())
        context.require(memberOffsets, loc, "an offset on a member");
    if ((isSet(layout.offset) || isSet(layout.align)) && !hasKnownOffsets(block.layout.packing))
        context.diagnostics.report(QualifierNeeds, loc, isSet(layout.align) ? "align" : "offset",
                                   "the packing 'std140', 'std430' or 'scalar'");
}

void adoptBlockMember(Context& context, Declared& member, const Type* type, const Declared* block) {
    const Storage written = member.storage == Storage::ParameterIn    ? Storage::Input
                            : member.storage == Storage::ParameterOut ? Storage::Output
                                                                      : member.storage;
    if ((written != Storage::Temporary && written != block->storage) || member.isLegacyStorage)
        context.diagnostics.report(MemberContradictsBlock, member.loc, "storage qualifier");
    checkMemberQualifiers(context, member, *block);
    if (block->storage == Storage::Uniform && !type->containsOpaque() && !type->withoutArrays()->isReference())
        discard(context, member, bufferMemoryQualifiers, "a member of a uniform block");
    member.storage = block->storage;
    member.flags.add(block->flags & (meshQualifiers | Qualifier::Invariant));
    if (block->storage == Storage::Buffer || block->storage == Storage::Shared) {
        ir::QualifierFlags inherited = block->flags & ir::memoryQualifiers;
        inherited.remove(Qualifier::NonPrivate);
        member.flags.add(inherited);
    } else {
        member.flags.add(block->flags & Qualifier::NonTemporal);
    }
    if (member.has(Qualifier::Invariant) && isStageIo(block->storage))
        checkInvariant(context, member.storage, member.loc);
    inheritLayout(member.layout, block->layout);
    if ((type->containsOpaque() && !markBindless(context, member, type)) ||
        type->contains([](const Type& part) { return part.isCooperativeMatrix(); }))
        context.diagnostics.report(TypeNotAllowed, member.loc, "a member of a block", type);
}

void checkMemberArrays(Context& context, const Declared& block, std::span<ir::Member> members) {
    const bool mayEndUnsized =
        block.storage == Storage::Buffer ||
        (block.storage == Storage::Uniform && context.features.enabled(EXT_uniform_buffer_unsized_array));
    if (mayEndUnsized && !members.empty() && members.back().type->isUnsizedArray())
        members.back().type->implicitSize->isRuntime = true;
    for (const ir::Member& member : members) {
        if (member.qualifiers.has(Qualifier::PerView))
            sizeViewArray(context, member.type, member.loc);
        checkArraySizes(context, {.storage = Storage::Uniform}, member.type, member.loc);
    }
}

/// Where a member has a location, each gets one and the block loses its own.
void placeMemberLocations(Context& context, Declared& block, std::span<ir::Member> members, const Type* type) {
    const auto located = static_cast<size_t>(std::ranges::count_if(
        members, [](const ir::Member& member) { return isSet(member.qualifiers.layout.location); }));
    if (located == 0 || !isStageIo(block.storage))
        return;
    if (type->isArray() && (type->element->isArray() || !isArrayedIo(block, context.stage)))
        context.diagnostics.report(MisplacedQualifier, block.loc, "location", "the members of an array of blocks");
    if (!isSet(block.layout.location) && located != members.size()) {
        context.diagnostics.report(PartialMemberLocations, block.loc);
        return;
    }
    if (isSet(block.layout.component))
        context.diagnostics.report(MisplacedQualifier, block.loc, "component", "a block");
    block.layout.component = Layout::unset;
    uint32_t next = std::exchange(block.layout.location, Layout::unset);
    for (ir::Member& member : members) {
        uint32_t& location = member.qualifiers.layout.location;
        if (!isSet(location))
            location = next;
        next = std::min<uint32_t>(location + locationCount(member.type), INT32_MAX);
    }
}

/// SPIR-V takes members in any order, as long as they don't overlap.
void checkMembersAreDisjoint(Context& context, std::vector<std::pair<const ir::Member*, uint32_t>>& ends) {
    std::ranges::stable_sort(ends, {}, [](const auto& each) { return each.first->qualifiers.layout.offset; });
    for (size_t i = 1; i < ends.size(); ++i)
        if (const uint32_t offset = ends[i].first->qualifiers.layout.offset; offset < ends[i - 1].second)
            context.diagnostics.report(MemberOverlaps, ends[i].first->loc, offset, ends[i - 1].second);
}

void placeMemberOffsets(Context& context, const Declared& block, std::span<ir::Member> members) {
    if (!hasKnownOffsets(block.layout.packing))
        return;
    const bool mayBeOutOfOrder = context.features.isSpirv() && std::ranges::any_of(members, hasOffset);
    std::vector<std::pair<const ir::Member*, uint32_t>> ends;
    BlockPlacer placer(context.options, block.layout);
    for (ir::Member& member : members) {
        const uint32_t offset = member.qualifiers.layout.offset;
        if (member.type->isError())
            continue;
        if (isSet(offset) && offset % placer.alignmentOf(member) != 0)
            context.diagnostics.report(LayoutValueOutOfRange, member.loc, "offset", "a multiple of",
                                       placer.alignmentOf(member));
        else if (isSet(offset) && offset < placer.end() && !mayBeOutOfOrder)
            context.diagnostics.report(MemberOverlaps, member.loc, offset, placer.end());
        placer.place(member);
        if (mayBeOutOfOrder)
            ends.emplace_back(&member, placer.end());
        if (placer.end() == UINT32_MAX) {
            context.diagnostics.report(BlockTooLarge, member.loc);
            return;
        }
        // What follows an array that its uses will size is placed in lowering.
        if (member.type->isUnsizedArray() && context.features.isSpirv())
            break;
    }
    checkMembersAreDisjoint(context, ends);
}

/// A block's name means nothing in the source, but is taken; one name can serve a block of each storage.
bool declareBlockName(Context& context, ir::Name name, const Declared& block) {
    Symbol* previous = context.scopes.findIn(context.scopes.global(), name);
    if (!previous || previous->kind != SymbolKind::Other)
        return declareSymbol(context, {.kind = SymbolKind::Other,
                                       .name = name,
                                       .loc = block.loc,
                                       .detail = context.arena.make<Storages>(block.storage)});
    auto& storages = *static_cast<Storages*>(previous->detail);
    const bool isTaken = storages.has(block.storage);
    if (isTaken)
        context.diagnostics.report(BlockNameReused, block.loc, spellingOf(block.storage), name);
    storages.add(block.storage);
    return !isTaken;
}

void declareInstance(Context& context, const Declared& block, const Type* type, Syntax instance) {
    const ir::Name name = instance ? instance.name() : nextAnonymousName(context);
    ir::Variable* variable = context.ast.variable(name, type, block.storage, block.loc);
    variable->qualifiers = block;
    if (instance) {
        checkNameIsFree(context, name, instance.loc());
        if (!declareSymbol(context,
                           {.kind = SymbolKind::Variable, .name = name, .loc = block.loc, .variable = variable}))
            return;
    } else {
        variable->flags.add(ir::VariableFlag::Anonymous);
        uint32_t index = 0;
        for (const ir::Member& member : type->members())
            declareSymbol(context, {.kind = SymbolKind::BlockMember,
                                    .name = member.name,
                                    .loc = block.loc,
                                    .memberIndex = index++,
                                    .variable = variable});
    }
    declareIoArray(context, *variable, block.loc);
    checkVariableLayout(context, *variable);
    listGlobal(context, variable);
}

/// Members may refer to the block by its name, so the reference is declared before them.
const Type* beginReferenceBlock(Context& context, const Declared& block, ir::Name name) {
    const Type* reference = declareBufferReference(context, name, block.loc);
    if (reference->element->structure->isComplete) {
        reportRedefinition(context, name, block.loc, reference->element->structure->loc);
        return context.types.newStruct(name, block.loc);
    }
    // A forward declaration has no alignment to give, and the type is already in use by then.
    if (isSet(block.layout.referenceAlign))
        const_cast<Type*>(reference)->count = block.layout.referenceAlign;
    reference->element->structure->isComplete = true;
    return reference->element;
}

} // namespace

const Type* declareBufferReference(Context& context, ir::Name name, ir::SourceLoc loc) {
    const Symbol* previous = context.scopes.find(name);
    if (previous && previous->kind == SymbolKind::Type && previous->type->isReference())
        return previous->type;
    const Type* block = context.types.newStruct(name, loc);
    block->structure->isBlock = true;
    block->structure->isComplete = false;
    const Type* reference = context.types.reference(block, defaultReferenceAlignment);
    declareSymbol(context, {.kind = SymbolKind::Type, .name = name, .loc = loc, .type = reference});
    context.unit.usesPhysicalStorage = context.unit.usesStorageBufferClass = true;
    return reference;
}

void declareBlock(Context& context, Syntax declaration) {
    const auto [attributes, qualifiers, memberList, instance] = declaration.parts<4>();
    const ir::Name name = declaration.name();
    Declared block = readQualifiers(context, qualifiers, declaration.loc());
    resolveStorage(context, block);
    overrideBlockStorage(context, block, name);
    const bool statesPacking =
        block.layout.packing != Packing::None || block.has({Qualifier::PushConstant, Qualifier::ShaderRecord});
    checkBlockQualifiers(context, block);
    applyDefaults(context, block);

    const bool isReference = block.has(Qualifier::BufferReference) && block.storage == Storage::Buffer;
    const Type* element =
        isReference ? beginReferenceBlock(context, block, name) : context.types.newStruct(name, block.loc);
    element->structure->isBlock = true;
    readMembers(context, *element->structure, memberList, adoptBlockMember, &block);
    ir::enforceTypeLimits(context.compilation, element, block.loc);
    const std::span<ir::Member> members = element->members();
    const Type* type = applyArraySizes(context, element, instance.child(0));
    if (redeclareBlock(context, block, type, instance))
        return;

    checkNameIsFree(context, name, block.loc);
    for (const ir::Member& member : members)
        checkNameIsFree(context, member.name, member.loc);
    if (isStageIo(block.storage))
        checkInterfaceBlock(context, block, members);
    checkArraySizes(context, block, type, block.loc);
    if (type->isArray() && type->element->isArray())
        context.require(since(110, never), block.loc, "an array of arrays of blocks");
    checkMemberArrays(context, block, members);
    placeMemberLocations(context, block, members, type);
    placeFeedbackMembers(context, block, members);
    for (const ir::Member& member : members)
        checkMemberLayout(context, member);
    const bool statesOffsets = statesPacking || std::ranges::any_of(members, hasOffset);
    if (statesOffsets || context.features.isSpirv())
        placeMemberOffsets(context, block, members);
    for (ir::Member& member : members)
        member.qualifiers.flags.set(Qualifier::DefaultOffset, !statesOffsets);

    if (isReference && isSet(block.layout.referenceAlign)) {
        const uint32_t needed = ir::extentOf(element, {Packing::Scalar}).alignment;
        if (block.layout.referenceAlign < needed)
            context.diagnostics.report(LayoutValueOutOfRange, block.loc, "buffer_reference_align", "at least", needed);
    }
    if (isReference && !instance)
        return checkLayoutSuitsStorage(context, block, block.loc);
    if (isReference || declareBlockName(context, name, block))
        declareInstance(context, block, type, instance);
}

} // namespace kiln::front::glsl
