#pragma once

#include "Types/Layout.h"

namespace kiln::front {

/// Gives the members of a GLSL block their offsets, one after another.
class BlockPlacer {
public:
    BlockPlacer(const Options& options, const ir::Layout& block);

    /// What an explicit offset must be a multiple of.
    uint32_t alignmentOf(const ir::Member& member) const;
    void place(ir::Member& member) { member.qualifiers.layout.offset = placer_.place(member); }
    uint32_t end() const { return placer_.end(); }

private:
    ir::LayoutRule rule_;
    bool relaxesVectors_;
    ir::MemberPlacer placer_;
};

} // namespace kiln::front
