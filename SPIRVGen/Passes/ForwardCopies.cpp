// An array that is indexed at run time has to stay in memory, but need not be copied there.
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/VariableUses.h"

namespace kiln::spirv {

using spv::Op;

namespace {

/// A part of read-only memory.
struct Original {
    Id pointer = 0;
    Id type = 0;
    std::vector<Word> path; ///< From the pointer to the part.
};

/// What a value is a copy of, perhaps in another layout; no pointer if it is none.
Original originalOf(const PassContext& context, Id copy) {
    const Module& module = context.module;
    Original original;
    const Instruction* value = &module[copy];
    for (; value->op == Op::CopyLogical || value->op == Op::CompositeExtract; value = &module[(*value)[0]])
        original.path.insert(original.path.begin(), value->words + 1, value->words + value->count);
    if (effectOf(context, *value) != Effect::Load)
        return {};
    const Instruction& root = rootOf(module, (*value)[0]);
    if (root.op != Op::Variable || memoryOf(module, root) != Memory::ReadOnly)
        return {};
    original.pointer = (*value)[0];
    original.type = value->type;
    for (const Word index : original.path)
        original.type = module.elementType(original.type, index);
    return original;
}

class CopyForwarder {
public:
    CopyForwarder(PassContext& context, Function& function)
        : context_(context),
          module_(context.module),
          function_(function),
          uses_(context, function, ControlFlow(module_, function)),
          readers_(uses_.variables.size()) {}

    bool run() {
        for (const VariableUses::Use& use : uses_.uses)
            noteUse(use);
        for (std::size_t i = 0; i < uses_.variables.size(); ++i) {
            const VariableUses::Variable& variable = uses_.variables[i];
            if (variable.storeCount == 1 && !variable.hasPartialStore && !variable.escapes)
                consider(variable, readers_[i]);
        }
        if (tables_.empty() && originals_.empty())
            return false;
        for (Block* block : function_.blocks)
            context_.rewriteCode(*block, [&](Instruction& instruction) { rewrite(instruction); });
        return true;
    }

private:
    struct Readers {
        bool isStored = false;
        bool comeBeforeStore = false;
        bool takeAggregates = false; ///< Whose types, unlike those of vectors and matrices, depend on the layout.
    };

    void noteUse(const VariableUses::Use& use) {
        Readers& readers = readers_[use.variable];
        if (use.kind == VariableUses::Kind::Store) {
            readers.isStored = true;
        } else if (use.kind != VariableUses::Kind::Declare) {
            readers.comeBeforeStore |= !readers.isStored;
            readers.takeAggregates |= isAggregate(module_, module_.pointee(use.pointer->type));
        }
    }

    void consider(const VariableUses::Variable& variable, const Readers& readers) {
        Instruction& declaration = *variable.declaration;
        const Id value = (*variable.firstStore)[1];
        if (module_.isConstant(value)) {
            // Before its only store the variable is undefined, so it may as well have the value from the start.
            const auto [table, isNew] = tables_.emplace(value, declaration.id);
            if (isNew)
                module_.rewrite(declaration, Op::Variable, {declaration[0], value});
            else
                context_.replace(declaration, table->second);
            variable.firstStore->erase();
        } else if (variable.definition && !readers.comeBeforeStore) {
            Original original = originalOf(context_, value);
            if (original.pointer && (original.type == variable.type || !readers.takeAggregates))
                originals_.emplace(declaration.id, std::move(original));
        }
    }

    void rewrite(Instruction& instruction) {
        if (context_.isDebug(instruction, spv::DebugOp::Declare) && originals_.contains(instruction[debugSubject]))
            return instruction.erase();
        const auto found = instruction.op == Op::Store ? originals_.find(instruction[0]) : originals_.end();
        if (found == originals_.end())
            return;
        const Original& original = found->second;
        WordList operands{context_.resolve(original.pointer)};
        for (const Word index : original.path)
            operands.push(module_.uintConstant(index));
        const Id type = module_.pointerType(module_.storageClass(module_.typeOf(operands[0])), original.type);
        context_.replace(module_[instruction[0]], context_.emit(Op::AccessChain, type, operands).id);
        instruction.erase();
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    const VariableUses uses_;
    std::vector<Readers> readers_;        ///< By variable.
    ir::HashMap<Id, Id> tables_;          ///< The variable that holds each constant.
    ir::HashMap<Id, Original> originals_; ///< By the variable that is a copy.
};

} // namespace

bool forwardCopies(PassContext& context, Function& function) {
    return !function.variables.empty() && CopyForwarder(context, function).run();
}

} // namespace kiln::spirv
