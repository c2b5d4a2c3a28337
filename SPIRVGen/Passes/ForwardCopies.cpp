// An array that is indexed at run time has to stay in memory, but need not be copied there. Reading it before its only
// store gives an undefined value, so where that store is doesn't matter.
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/VariableUses.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

/// The pointer that a value was loaded from, if it is read-only and can be computed anywhere.
const Instruction* fixedSource(const PassContext& context, const Instruction& value) {
    const Module& module = context.module;
    if (effectOf(context, value) != Effect::Load)
        return nullptr;
    const Instruction& pointer = module[value[0]];
    const Instruction& root = isAccessChain(pointer) ? module[pointer[0]] : pointer;
    if (root.op != Op::Variable || memoryOf(module, root) != Memory::ReadOnly)
        return nullptr;

    return &root == &pointer || hasConstantIndices(module, pointer) ? &pointer : nullptr;
}

} // namespace

bool forwardCopies(PassContext& context, Function& function) {
    if (function.variables.empty())
        return false;
    Module& module = context.module;
    const VariableUses uses(context, function, ControlFlow(module, function));
    ir::HashMap<Id, Id> tables;
    std::vector<Instruction*> chains;
    std::vector<bool> isForwarded(uses.variables.size());
    for (std::size_t i = 0; i < uses.variables.size(); ++i) {
        const VariableUses::Variable& variable = uses.variables[i];
        if (variable.storeCount != 1 || variable.hasPartialStore || variable.escapes)
            continue;
        Instruction& declaration = *variable.declaration;
        const Instruction& value = module[(*variable.firstStore)[1]];
        if (module.isConstant(value.id)) {
            const auto [table, isNew] = tables.emplace(value.id, declaration.id);
            if (isNew)
                module.rewrite(declaration, Op::Variable, {declaration[0], value.id});
            else
                context.replace(declaration, table->second);
        } else if (const Instruction* source = fixedSource(context, value)) {
            if (isAccessChain(*source))
                source = chains.emplace_back(context.createAt(*source, source->op, source->type, source->operands()));
            context.replace(declaration, source->id);
        } else {
            continue;
        }
        variable.firstStore->erase();
        isForwarded[i] = true;
    }
    if (std::ranges::find(isForwarded, true) == isForwarded.end())
        return false;

    for (const VariableUses::Use& use : uses.uses) {
        if (use.kind == VariableUses::Kind::Declare && uses.variables[use.variable].declaration->isErased())
            use.user->erase();
    }
    context.prepend(function.entry(), chains);
    context.resolveOperands(function);
    return true;
}

} // namespace kiln::spirv
