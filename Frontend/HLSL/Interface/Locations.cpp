// The locations of stage variables.
#include "HLSL/Context.h"
#include "HLSL/Interface/Attributes.h"
#include "HLSL/Interface/Signature.h"
#include "HLSL/Interface/SlotSet.h"

namespace kiln::front::hlsl {

using namespace ir;

namespace {

KILN_ERROR(LocationTaken, "location {} of '{}' is taken by another stage variable");
KILN_ERROR(PartlyExplicitLocations, "'{}' needs [[vk::location]], because other stage {} have one");

constexpr uint32_t componentsPerLocation = 4;

Layout& layoutOf(const Port* leaf) { return leaf->variable->qualifiers.layout; }

bool hasLocation(const Port* leaf) { return layoutOf(leaf).location != Layout::unset; }

bool isRenderTarget(const Context& context, const Port* leaf) {
    const std::string_view name = leaf->semantic.name;
    return equalsIgnoringCase(context.hlsl.dx9Compatible ? modernSemantic(name, leaf->point) : name, "SV_Target");
}

/// A hull shader and its domain shader declare control points and patch constants in different orders.
bool isBetweenTessellationStages(const Port* leaf) {
    return Points{Point::HullControlPointOut, Point::PatchConstantOut, Point::DomainControlPointIn, Point::DomainIn}
        .has(leaf->point);
}

/// -pack-optimized: a scalar or short vector joins the first location that has room and is interpolated alike.
class Packer {
public:
    bool pack(const Port* leaf, SlotSet& taken) {
        const Type* type = leaf->type;
        if (!type->isScalarOrVector() || bitsOf(type->scalar) != 32)
            return false;
        const auto fits = [&](const Shared& shared) {
            return shared.used + type->count <= componentsPerLocation && shared.first->point == leaf->point &&
                   classOf(shared.first->type->scalar) == classOf(type->scalar) &&
                   shared.first->variable->qualifiers.flags == leaf->variable->qualifiers.flags;
        };
        auto shared = std::find_if(locations_.begin(), locations_.end(), fits);
        if (shared == locations_.end())
            shared = locations_.insert(shared, {leaf, taken.takeFirstFree(1), 0});
        layoutOf(leaf).location = shared->location;
        if (shared->used != 0)
            layoutOf(leaf).component = shared->used;
        shared->used += type->count;
        return true;
    }

private:
    struct Shared {
        const Port* first;
        uint32_t location;
        uint32_t used;
    };
    std::vector<Shared> locations_;
};

} // namespace

uint32_t locationCountOf(const Type* type) {
    if (type->isArray() || (type->isMatrix() && type->count > 1 && type->element->count > 1))
        return type->arraySize() * locationCountOf(type->element);
    return bitsOf(type->scalar) == 64 && type->componentCount() > 2 ? 2 : 1;
}

void assignLocations(Context& context, std::vector<Port*> leaves) {
    const bool isDxc = context.hlsl.names == HlslConvention::Dxc;
    const auto unplaced = std::find_if_not(leaves.begin(), leaves.end(), hasLocation);
    if (isDxc && unplaced != leaves.end() && std::any_of(leaves.begin(), leaves.end(), hasLocation))
        context.diagnostics.report(PartlyExplicitLocations, (*unplaced)->loc, (*unplaced)->semantic.text,
                                   isOutput((*unplaced)->point) ? "outputs" : "inputs");

    std::array<SlotSet, 2> taken; // by the index of dual-source blending
    for (const Port* leaf : leaves) {
        Layout& layout = layoutOf(leaf);
        if (!hasLocation(leaf) && isRenderTarget(context, leaf))
            layout.location = leaf->semantic.index;
        if (hasLocation(leaf) && !taken[layout.index == 1 ? 1 : 0].take(layout.location, locationCountOf(leaf->type)))
            context.diagnostics.report(LocationTaken, leaf->locationLoc ? leaf->locationLoc : leaf->loc,
                                       layout.location, leaf->semantic.text);
    }

    std::erase_if(leaves, hasLocation);
    if (!isDxc) // A hull shader's patch constants follow its control points, so a domain shader's must.
        std::stable_partition(leaves.begin(), leaves.end(),
                              [](const Port* leaf) { return leaf->point != Point::DomainIn; });
    if (!leaves.empty() && (context.hlsl.alphabeticalLocations || (isDxc && isBetweenTessellationStages(leaves[0]))))
        std::stable_sort(leaves.begin(), leaves.end(),
                         [](const Port* a, const Port* b) { return a->semantic.text < b->semantic.text; });
    Packer packer;
    for (const Port* leaf : leaves)
        if (!context.hlsl.packLocations || !packer.pack(leaf, taken[0]))
            layoutOf(leaf).location = taken[0].takeFirstFree(locationCountOf(leaf->type));
}

} // namespace kiln::front::hlsl
