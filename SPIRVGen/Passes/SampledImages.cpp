#include "Passes/Passes.h"

namespace kiln::spirv {

using spv::Op;

bool localizeSampledImages(PassContext& context, Function& function) {
    const Module& module = context.module;
    const Id firstNew = module.bound();
    IdMap& homes = context.scratch;
    homes.clear();
    bool hasAny = false;
    for (Block* block : function.blocks) {
        bool usesForeign = false;
        for (const Instruction* instruction : block->code) {
            if (instruction->op == Op::SampledImage) {
                homes.set(instruction->id, block->id);
                hasAny = true;
            } else if (hasAny && instruction->op != Op::Phi) {
                forEachId(module, *instruction,
                          [&](Id id) { usesForeign |= homes.get(id) && homes.get(id) != block->id; });
            }
        }
        if (!usesForeign)
            continue;
        context.rewriteCode(*block, [&](const Instruction& user) {
            forEachId(module, user, [&](Id& id) {
                if (!homes.get(id) || homes.get(id) == block->id || user.op == Op::Phi)
                    return;
                const Instruction& original = module[id];
                Instruction& copy = context.emit(Op::SampledImage, original.type, original.operands());
                copy.marks = original.marks;
                id = copy.id;
            });
        });
    }
    return module.bound() != firstNew;
}

} // namespace kiln::spirv
