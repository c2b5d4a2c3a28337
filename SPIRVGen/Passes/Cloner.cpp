#include "Passes/Cloner.h"

namespace kiln::spirv {

void Cloner::rename(const InstructionList& instructions) {
    for (const Instruction* instruction : instructions) {
        if (instruction->id && !instruction->isErased())
            names_.set(instruction->id, module_.newId());
    }
}

void Cloner::rename(const Block& block) {
    names_.set(block.id, module_.newId());
    rename(block.code);
}

Instruction* Cloner::copy(const Instruction& original) {
    const Words stored{original.words, std::size_t(original.count) + original.marks.has(Mark::Foreign)};
    Instruction* clone = module_.create(original.op, original.type, renamed(original.id), stored);
    clone->count = original.count;
    clone->marks = original.marks;
    clone->loc = original.loc;
    clone->position = original.position;
    forEachId(module_, original, [&](Id& id) { (*clone)[&id - original.words] = renamed(id); });

    if (original.marks.has(Mark::Decorated)) {
        for (const Instruction* decoration : module_.decorationsOf(original.id))
            module_.addDecoration(decoration->op, WordList{clone->id}.append(decoration->operands(1)));
    }
    return clone;
}

InstructionList Cloner::copy(const InstructionList& originals) {
    InstructionList clones;
    for (const Instruction* original : originals) {
        if (!original->isErased())
            clones.push(module_.arena, copy(*original));
    }
    return clones;
}

Block* Cloner::copy(const Block& original) {
    Block* clone = module_.createBlock(renamed(original.id));
    clone->code = copy(original.code);
    clone->merge = original.merge ? copy(*original.merge) : nullptr;
    clone->terminator = copy(*original.terminator);
    return clone;
}

} // namespace kiln::spirv
