#include "Ast/Walk.h"
#include "Link/BlockLayout.h"
#include "Link/Interface.h"
#include "Link/Steps.h"

namespace kiln::front {
namespace {

struct UnitBlock {
    ir::Unit* unit;
    ir::Structure* structure;
};

/// Replaces a block's members by a list that has them all, and renumbers the selections from it.
void adoptMembers(ir::Arena& arena, const UnitBlock& block, const ir::Structure& all) {
    const ir::ArenaList<ir::Member> own = std::exchange(block.structure->members, {});
    for (const ir::Member& member : all.members) {
        const auto* kept = std::ranges::find(own, member.name, &ir::Member::name);
        block.structure->members.push(arena, kept == own.end() ? member : *kept);
    }
    ir::HashSet<const ir::Node*> renumbered;
    for (ir::Node* root : block.unit->nodes) {
        ir::walk(codeOf(root), [&](ir::Node& node) {
            auto* access = node.as<ir::MemberAccess>();
            if (access && access->base->type->structure == block.structure && renumbered.insert(access).second)
                access->index = static_cast<uint32_t>(all.find(own[access->index].name));
            return true;
        });
    }
}

} // namespace

void unifyImplicitBlocks(ir::Compilation& compilation, std::span<ir::Unit* const> units) {
    std::vector<ir::Structure> unions;
    const auto unionFor = [&](ir::Name name) -> ir::Structure& {
        const auto found = std::ranges::find(unions, name, &ir::Structure::name);
        return found != unions.end() ? *found : unions.emplace_back(ir::Structure{name});
    };
    std::vector<std::pair<UnitBlock, const ir::Variable*>> blocks;
    for (ir::Unit* unit : units) {
        for (const ir::Variable* variable : unit->globals) {
            if (unit->language != Language::Glsl || !variable->has(ir::VariableFlag::Implicit) || !isBlock(*variable))
                continue;
            blocks.push_back({{unit, structureOf(*variable)}, variable});
            ir::Structure& all = unionFor(interfaceName(*variable));
            for (const ir::Member& member : structureOf(*variable)->members)
                if (all.find(member.name) < 0)
                    all.members.push(compilation.arena, member);
        }
    }
    for (const auto& [block, variable] : blocks) {
        adoptMembers(compilation.arena, block, unionFor(block.structure->name));
        BlockPlacer placer(compilation.options, variable->qualifiers.layout);
        for (ir::Member& member : block.structure->members)
            placer.place(member);
    }
}

} // namespace kiln::front
