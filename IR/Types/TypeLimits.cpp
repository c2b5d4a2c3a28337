#include "Types/TypeLimits.h"

namespace kiln::ir {
namespace {

KILN_ERROR(TypeTooLarge, "this type exceeds the limit of {} {}");

constexpr uint64_t mostLevels = 255;
constexpr uint64_t mostMembers = 16383;
constexpr uint64_t mostNestedMembers = 65535;
constexpr uint64_t mostScalars = INT32_MAX;

/// Each struct within the type has passed the limits, so sums can't overflow, and products saturate.
TypeMeasure measure(const Type* type) {
    uint64_t levels = 0;
    uint64_t elements = 1;
    for (; type->isArray(); type = type->element, ++levels)
        elements = std::min(elements * std::max(type->arraySize(), 1U), mostScalars + 1);
    const TypeMeasure leaf = type->isStruct() ? type->structure->measure : TypeMeasure{0, 0, type->flatSize()};
    return {leaf.levels + levels, leaf.nestedMembers, std::min(leaf.scalars * elements, mostScalars + 1)};
}

} // namespace

void enforceTypeLimits(Compilation& compilation, const Type* type, SourceLoc loc) {
    const auto enforce = [&](uint64_t actual, uint64_t limit, const char* what) {
        if (actual > limit)
            compilation.diagnostics.fatal(TypeTooLarge, loc, limit, what);
    };
    if (type->isStruct()) {
        enforce(type->members().size(), mostMembers, "members");
        TypeMeasure whole{1};
        for (const Member& member : type->members()) {
            const TypeMeasure part = measure(member.type);
            whole = {std::max(whole.levels, part.levels + 1), whole.nestedMembers + part.nestedMembers + 1,
                     whole.scalars + part.scalars};
        }
        type->structure->measure = whole;
    }
    const TypeMeasure whole = measure(type);
    enforce(whole.levels, mostLevels, "nested structs and array dimensions");
    enforce(whole.nestedMembers, mostNestedMembers, "members, those of nested structs included");
    enforce(whole.scalars, mostScalars, "scalar components");
}

} // namespace kiln::ir
