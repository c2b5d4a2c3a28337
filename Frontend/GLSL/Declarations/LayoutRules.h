// Which layout qualifiers go with which declarations, and the room that they claim (GLSL 4.60 section 4.4).
#pragma once

#include "GLSL/Declarations/Qualifiers.h"

namespace kiln::front::glsl {

void checkLayoutSuitsStorage(Context& context, const ir::Qualifiers& qualifiers, ir::SourceLoc loc);
/// Also claims the variable's locations, offsets and constant id.
void checkVariableLayout(Context& context, ir::Variable& variable);
void checkMemberLayout(Context& context, const ir::Member& member);

void claimLocations(Context& context, const ir::Qualifiers& qualifiers, const ir::Type* type, ir::SourceLoc loc);
/// Gives an atomic counter its offset.
void placeAtomicCounter(Context& context, ir::Variable& variable);

struct FeedbackExtent {
    uint64_t size;
    uint32_t alignment;
};
FeedbackExtent feedbackExtentOf(const ir::Type* type);
void claimFeedback(Context& context, const ir::Layout& layout, const ir::Type* type, ir::SourceLoc loc);
void declareFeedbackStride(Context& context, const ir::Layout& layout, ir::SourceLoc loc);
/// A block's xfb_offset becomes those of its members.
void placeFeedbackMembers(Context& context, Declared& block, std::span<ir::Member> members);

} // namespace kiln::front::glsl
