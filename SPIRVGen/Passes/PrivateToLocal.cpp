// Each invocation runs one entry point, once, so a Private variable that no other function touches can be local to each
// entry point. simplify() retypes the access chains.
#include "Passes/Effects.h"
#include "Passes/Passes.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

constexpr Word isCandidate = 1;

bool isEntryPoint(const Module& module, const Function& function) {
    return std::ranges::find(module.entryPoints, function.id, &EntryPoint::function) != module.entryPoints.end();
}

/// Rules out what other functions use, and what goes where its storage class is spelled out.
void excludeShared(PassContext& context, const Function& function) {
    const Module& module = context.module;
    const bool isEntry = isEntryPoint(module, function);
    forEachInstruction(function, [&](const Instruction& instruction) {
        if (isEntry && instruction.op != Op::FunctionCall && !instruction.marks.has(Mark::Foreign))
            return;
        forEachId(module, instruction, [&](Id id) { context.scratch.set(rootOf(module, id).id, 0); });
    });
}

void localize(PassContext& context, Function& function, IdMap& locals) {
    Module& module = context.module;
    std::vector<Instruction*> globals;
    locals.clear();
    for (const Block* block : function.blocks) {
        for (const Instruction* instruction : block->code) {
            forEachId(module, *instruction, [&](Id& id) {
                if (context.scratch.get(id) != isCandidate)
                    return;
                if (!locals.get(id)) {
                    Instruction& global = *globals.emplace_back(&module[id]);
                    Instruction& local = context.addVariable(function, module.pointee(global.type), global.loc);
                    local.marks.add(global.marks & Mark::RelaxedPrecision);
                    locals.set(id, local.id);
                }
                id = locals.get(id);
            });
        }
    }
    std::vector<Instruction*> initializations;
    for (const Instruction* global : globals) {
        if (global->count > 1)
            initializations.push_back(context.createAt(*global, Op::Store, 0, {locals.get(global->id), (*global)[1]}));
    }
    context.prepend(function.entry(), initializations);
}

} // namespace

void privateToLocal(PassContext& context) {
    const Module& module = context.module;
    bool hasCandidates = false;
    context.scratch.clear();
    for (const Instruction* global : module.globals) {
        if (global->op == Op::Variable && (*global)[0] == word(spv::StorageClass::Private) &&
            !module.findDecoration(global->id, spv::Decoration::LinkageAttributes)) {
            context.scratch.set(global->id, isCandidate);
            hasCandidates = true;
        }
    }
    if (!hasCandidates)
        return;
    for (const Function* function : module.functions)
        excludeShared(context, *function);
    IdMap locals;
    for (Function* function : module.functions) {
        if (isEntryPoint(module, *function))
            localize(context, *function, locals);
    }
}

} // namespace kiln::spirv
