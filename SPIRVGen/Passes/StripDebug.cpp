#include "Passes/Passes.h"

#include <algorithm>

namespace kiln::spirv {

void stripDebugInformation(Module& module) {
    module.names = {};
    module.sources = {};
    module.processes = {};
    module.positions.resize(1);

    // Strings stay for the instructions that print them.
    const Id debugSet = module.findSet(anyDebugSet);
    std::vector<bool> isUsed(module.bound());
    const auto strip = [&](Instruction& instruction) {
        instruction.position = 0;
        if (instruction.op != spv::Op::ExtInst && instruction.op != spv::Op::ExtInstWithForwardRefsKHR)
            return;
        if (instruction[0] == debugSet)
            instruction.erase();
        forEachId(module, instruction, [&](Id id) { isUsed[id] = true; });
    };
    for (Instruction* global : module.globals)
        strip(*global);
    for (Function* function : module.functions) {
        function->position = 0;
        forEachInstruction(*function, strip);
    }
    for (Instruction* string : module.strings) {
        if (!isUsed[string->id])
            string->erase();
    }
    if (debugSet)
        module[debugSet].erase();
}

} // namespace kiln::spirv
