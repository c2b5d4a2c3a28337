// Locations, and bytes of transform feedback and atomic counter buffers, which no two variables may share.
#include "GLSL/Declarations/Declarations.h"
#include "GLSL/Declarations/LayoutRules.h"
#include "GLSL/Declarations/State.h"
#include "Link/Interface.h"

namespace kiln::front::glsl {
namespace {

KILN_ERROR(LayoutOverlap, "{} {} is already in use");
KILN_ERROR(LocationAliasMismatch, "variables that share location {} need the same component type and interpolation");
KILN_ERROR(FeedbackStrideChanged, "transform feedback buffer {} already has the stride {}");

using ir::Storage;
using ir::Type;

constexpr uint32_t locationLimit = 4096;

uint64_t roundUp(uint64_t value, uint32_t alignment) { return (value + alignment - 1) / alignment * alignment; }

/// The key of location 0 in DeclarationState::locations.
uint32_t locationSpace(Storage storage, bool isSecondSource = false) {
    if (storage == Storage::RayPayloadIn || storage == Storage::CallableDataIn)
        storage = storage == Storage::RayPayloadIn ? Storage::RayPayload : Storage::CallableData;
    return (static_cast<uint32_t>(storage) * 2 + (isSecondSource ? 1 : 0)) * locationLimit;
}

/// A tile image reads what the output at its location writes.
bool suitsTileImage(const Context& context, Storage storage, uint32_t location, const LocationUse& wanted) {
    if (context.stage != Stage::Fragment || (storage != Storage::Output && storage != Storage::TileImage))
        return true;
    const auto& locations = context.declarations.locations;
    const auto other =
        locations.find(locationSpace(storage == Storage::Output ? Storage::TileImage : Storage::Output) + location);
    return other == locations.end() || other->second.scalar == wanted.scalar;
}

/// The components that the type takes in its location number `index`, a bit for each.
uint8_t componentsAt(const Type* element, uint32_t first, uint32_t index) {
    if (!element->isScalarOrVector())
        return 0xF;
    const uint32_t width = element->count * (ir::bitsOf(element->scalar) == 64 ? 2 : 1);
    const uint32_t here = width <= 4 ? width : index % 2 == 0 ? 4 : width - 4;
    return static_cast<uint8_t>(((1U << here) - 1) << first & 0xF);
}

bool canAlias(const LocationUse& left, const LocationUse& right) {
    return ir::isInteger(left.scalar) == ir::isInteger(right.scalar) &&
           ir::bitsOf(left.scalar) == ir::bitsOf(right.scalar) && left.interpolation == right.interpolation;
}

void claimRange(Context& context, std::vector<BufferRange>& ranges, BufferRange wanted, std::string_view what,
                ir::SourceLoc loc) {
    for (const BufferRange& taken : ranges) {
        if (taken.buffer == wanted.buffer && taken.first < wanted.end && wanted.first < taken.end) {
            context.diagnostics.report(LayoutOverlap, loc, what, std::max(taken.first, wanted.first));
            return;
        }
    }
    ranges.push_back(wanted);
}

ir::FeedbackBuffer& feedbackBuffer(Context& context, uint32_t index) {
    ir::ArenaList<ir::FeedbackBuffer>& buffers = context.entry.layout.feedbackBuffers;
    while (buffers.size() <= index)
        buffers.push(context.arena, {});
    return buffers[index];
}

} // namespace

void claimLocations(Context& context, const ir::Qualifiers& qualifiers, const Type* type, ir::SourceLoc loc) {
    const ir::Layout& layout = qualifiers.layout;
    const bool isIo = isStageIo(qualifiers.storage);
    // Desktop OpenGL lets vertex inputs alias.
    if (context.stage == Stage::Vertex && qualifiers.storage == Storage::Input && !context.isEs() &&
        !context.features.isVulkan())
        return;
    const Type* element = type->withoutArrays();
    const uint32_t count = isIo ? locationCount(type)
                           : isUniformOrBuffer(qualifiers.storage) || qualifiers.storage == Storage::TileImage
                               ? elementCount(type)
                               : 1;
    ir::QualifierFlags interpolation = qualifiers.flags & (interpolationQualifiers | auxiliaryQualifiers);
    interpolation.remove(ir::Qualifier::Smooth);
    const uint32_t space = locationSpace(qualifiers.storage, layout.index == 1);
    for (uint32_t i = 0; i < count && layout.location + i < locationLimit; ++i) {
        const uint32_t location = layout.location + i;
        const LocationUse wanted{isIo ? componentsAt(element, isSet(layout.component) ? layout.component : 0, i)
                                      : uint8_t{0xF},
                                 element->isImage() ? element->element->scalar : element->scalar, interpolation};
        if (!suitsTileImage(context, qualifiers.storage, location, wanted))
            context.diagnostics.report(LocationAliasMismatch, loc, location);
        LocationUse& use = context.declarations.locations[space + location];
        if ((use.components & wanted.components) != 0) {
            context.diagnostics.report(LayoutOverlap, loc, "location", location);
            return;
        }
        if (use.components != 0 && !canAlias(use, wanted)) {
            context.diagnostics.report(LocationAliasMismatch, loc, location);
            return;
        }
        use = {static_cast<uint8_t>(use.components | wanted.components), wanted.scalar, interpolation};
    }
}

void placeAtomicCounter(Context& context, ir::Variable& variable) {
    ir::Layout& layout = variable.qualifiers.layout;
    if (!isSet(layout.binding))
        return;
    uint32_t& next = context.declarations.nextAtomicOffset[layout.binding];
    if (!isSet(layout.offset))
        layout.offset = next;
    if (layout.offset % 4 != 0)
        context.diagnostics.report(LayoutValueOutOfRange, variable.loc, "offset", "a multiple of", 4);
    requireSized(context, variable.type, variable.loc);
    const uint64_t end = layout.offset + uint64_t{4} * elementCount(variable.type);
    claimRange(context, context.declarations.atomicRanges, {layout.binding, layout.offset, end},
               "atomic counter offset", variable.loc);
    next = static_cast<uint32_t>(std::min<uint64_t>(end, INT32_MAX));
}

FeedbackExtent feedbackExtentOf(const Type* type) {
    const Type* element = type->withoutArrays();
    FeedbackExtent extent{0, 1};
    if (element->isStruct()) {
        for (const ir::Member& member : element->members()) {
            const FeedbackExtent part = feedbackExtentOf(member.type);
            extent = {roundUp(extent.size, part.alignment) + part.size, std::max(extent.alignment, part.alignment)};
        }
        extent.size = roundUp(extent.size, extent.alignment);
    } else if (element->isBasic()) {
        extent.alignment = ir::bitsOf(element->scalar) / 8;
        extent.size = uint64_t{extent.alignment} * element->componentCount();
    }
    return {std::min<uint64_t>(std::min<uint64_t>(extent.size, INT32_MAX) * elementCount(type), INT32_MAX),
            extent.alignment};
}

void claimFeedback(Context& context, const ir::Layout& layout, const Type* type, ir::SourceLoc loc) {
    declareFeedbackStride(context, layout, loc);
    if (!isSet(layout.xfbBuffer) || !isSet(layout.xfbOffset) || !requireSized(context, type, loc))
        return;
    const FeedbackExtent extent = feedbackExtentOf(type);
    const uint64_t end = layout.xfbOffset + extent.size;
    if (layout.xfbOffset % extent.alignment != 0)
        context.diagnostics.report(LayoutValueOutOfRange, loc, "xfb_offset", "a multiple of", extent.alignment);
    claimRange(context, context.declarations.xfbRanges, {layout.xfbBuffer, layout.xfbOffset, end},
               "transform feedback offset", loc);
    ir::FeedbackBuffer& buffer = feedbackBuffer(context, layout.xfbBuffer);
    buffer.extent = std::max(buffer.extent, static_cast<uint32_t>(std::min<uint64_t>(end, INT32_MAX)));
    buffer.alignment = std::max(buffer.alignment, extent.alignment);
}

void declareFeedbackStride(Context& context, const ir::Layout& layout, ir::SourceLoc loc) {
    if (!isSet(layout.xfbBuffer) || !isSet(layout.xfbStride))
        return;
    ir::FeedbackBuffer& buffer = feedbackBuffer(context, layout.xfbBuffer);
    if (isSet(buffer.stride) && buffer.stride != layout.xfbStride)
        context.diagnostics.report(FeedbackStrideChanged, loc, layout.xfbBuffer, buffer.stride);
    else
        buffer.stride = layout.xfbStride;
}

void placeFeedbackMembers(Context& context, Declared& block, std::span<ir::Member> members) {
    if (!isSet(block.layout.xfbBuffer) || !isSet(block.layout.xfbOffset) || members.empty())
        return;
    uint64_t next = std::exchange(block.layout.xfbOffset, ir::Layout::unset);
    if (const uint32_t alignment = feedbackExtentOf(members[0].type).alignment; next % alignment != 0)
        context.diagnostics.report(LayoutValueOutOfRange, block.loc, "xfb_offset", "a multiple of", alignment);
    for (ir::Member& member : members) {
        const FeedbackExtent extent = feedbackExtentOf(member.type);
        uint32_t& offset = member.qualifiers.layout.xfbOffset;
        if (!isSet(offset))
            offset = static_cast<uint32_t>(std::min<uint64_t>(roundUp(next, extent.alignment), INT32_MAX));
        next = offset + extent.size;
    }
}

} // namespace kiln::front::glsl
