#include "Spirv/Grammar.h"

#include <algorithm>

namespace kiln::spv {
namespace {

struct KindRow {
    Run enumerants;
    bool isMask;
};

} // namespace

#include "Spirv/SpirvTables.inc"

namespace {

std::string_view text(Run run) { return {nameTable + run.first, run.count}; }

} // namespace

std::string_view Enumerant::name() const { return text(nameRun); }

std::span<const Operand> Enumerant::operands() const { return {operandTable + operandRun.first, operandRun.count}; }

std::span<const Capability> Enumerant::capabilities() const {
    return {capabilityTable + capabilityRun.first, capabilityRun.count};
}

std::string_view Enumerant::extension(unsigned index) const { return text(extensionTable[extensionRun.first + index]); }

std::span<const Enumerant> enumerantsOf(Kind kind) {
    const Run run = kindTable[std::size_t(kind)].enumerants;
    return {enumerantTable + run.first, run.count};
}

const Enumerant* describe(Kind kind, std::uint32_t value) {
    const std::span<const Enumerant> all = enumerantsOf(kind);
    // Most kinds start without gaps.
    if (value < all.size() && all[value].value == value)
        return &all[value];
    const auto found = std::ranges::lower_bound(all, value, {}, &Enumerant::value);
    return found != all.end() && found->value == value ? &*found : nullptr;
}

bool isMaskKind(Kind kind) { return kindTable[std::size_t(kind)].isMask; }

} // namespace kiln::spv
