#include "Link/BlockLayout.h"

namespace kiln::front {
namespace {

ir::Packing packingFor(const Options& options, ir::Packing declared) {
    if (!options.glsl.hlslOffsets || declared == ir::Packing::Scalar)
        return declared;
    return declared == ir::Packing::Std430 ? ir::Packing::RelaxedStd430 : ir::Packing::RelaxedStd140;
}

} // namespace

BlockPlacer::BlockPlacer(const Options& options, const ir::Layout& block)
    : rule_{block.packing, block.majorness},
      relaxesVectors_(options.target.isSpirv()),
      placer_({packingFor(options, block.packing), block.majorness}) {}

uint32_t BlockPlacer::alignmentOf(const ir::Member& member) const {
    const ir::Extent extent = ir::extentOf(member.type, rule_.within(member));
    // Vulkan's relaxed block layout lets a vector be anywhere that it does not straddle 16 bytes.
    if (relaxesVectors_ && member.type->isVector() && !ir::straddles(member.qualifiers.layout.offset, extent.size))
        return ir::extentOf(member.type->element, rule_).alignment;
    return extent.alignment;
}

} // namespace kiln::front
