#include "Passes/VariableUses.h"

#include "Passes/Effects.h"

namespace kiln::spirv {

using spv::Op;

namespace {

bool hasDynamicIndex(const Module& module, Id type, Words indices) {
    for (const Id index : indices) {
        const std::optional<std::uint64_t> value = module.constantBits(index);
        if (!value)
            return module.opcode(type) != Op::TypeVector;
        if (*value >= module.elementCount(type))
            return true;
        type = module.elementType(type, Word(*value));
    }
    return false;
}

VariableUses::Kind classify(const PassContext& context, const Instruction& user, const Id& operand) {
    using Kind = VariableUses::Kind;
    if (context.isDebug(user, spv::DebugOp::Declare))
        return Kind::Declare;
    if (&operand != user.words)
        return Kind::Escape;
    switch (effectOf(context, user)) {
    case Effect::Load: return Kind::Load;
    case Effect::Store: return Kind::Store;
    case Effect::None: return isAccessChain(user) ? Kind::Chain : Kind::Escape;
    default: return Kind::Escape;
    }
}

void summarize(VariableUses::Variable& variable, const VariableUses::Use& use, const ControlFlow& flow) {
    using Kind = VariableUses::Kind;
    const bool isWhole = use.pointer == variable.declaration;
    if (use.kind == Kind::Store) {
        if (variable.storeCount++ == 0)
            variable.firstStore = use.user;
        variable.hasPartialStore |= !isWhole;
    }
    variable.escapes |= use.kind == Kind::Escape;
    if (!variable.isAccessed)
        variable.definition = use.kind == Kind::Store && isWhole ? use.block : nullptr;
    else if (variable.definition && !flow.dominates(*variable.definition, *use.block))
        variable.definition = nullptr;
    variable.isAccessed = true;
}

} // namespace

VariableUses::VariableUses(PassContext& context, const Function& function, const ControlFlow& flow) {
    Module& module = context.module;
    IdMap& owners = context.scratch;
    owners.clear();
    variables.reserve(function.variables.size());
    for (Instruction* declaration : function.variables) {
        if (declaration->isErased())
            continue;
        // One with an initializer is a table that forwardCopies() has settled.
        variables.push_back(
            {.declaration = declaration, .type = module.pointee(declaration->type), .escapes = declaration->count > 1});
        owners.set(declaration->id, Word(variables.size()));
    }

    for (Block* block : function.blocks) {
        forEachInstruction(*block, [&](Instruction& user) {
            if (isAccessChain(user) && owners.get(user[0]))
                flattenAccessChain(module, user);
            forEachId(module, user, [&](const Id& operand) {
                const Word owner = owners.get(operand);
                if (!owner)
                    return;
                Use& use =
                    uses.emplace_back(Use{&user, &module[operand], block, owner - 1, classify(context, user, operand)});
                Variable& variable = variables[use.variable];
                if (use.kind == Kind::Chain) {
                    use.pointer = &user;
                    owners.set(user.id, owner);
                    variable.escapes |= operand != variable.declaration->id;
                    variable.hasDynamicIndex |=
                        variable.escapes || hasDynamicIndex(module, variable.type, user.operands(1));
                } else if (use.kind != Kind::Declare) {
                    summarize(variable, use, flow);
                }
            });
        });
    }
}

} // namespace kiln::spirv
