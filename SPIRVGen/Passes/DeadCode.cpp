// Everything is dead until something with an effect needs it. A live instruction needs its operands and the constructs
// around it; a live construct needs its branches; a live variable needs the stores into it.
#include "Module/BlockOrder.h"
#include "Passes/ControlFlow.h"
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/VariableUses.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

class DeadCodeEliminator {
public:
    DeadCodeEliminator(PassContext& context, Function& function)
        : context_(context),
          module_(context.module),
          function_(function),
          flow_(module_, function),
          states_(function.blocks.size()),
          stores_(1) {}

    void run() {
        context_.scratch.clear();
        values_.reserve(function_.variables.size() + codeSize(function_));
        for (Instruction* variable : function_.variables)
            addValue(*variable, function_.entry());
        for (Block* block : function_.blocks)
            findRoots(*block);
        // Going backward meets most uses before their definitions, and reads memory in order.
        for (unvisited_ = values_.size(); drain(), unvisited_ > 0;) {
            if (const Value& value = values_[--unvisited_]; value.isLive)
                visitLive(value.definition);
        }
        sweep();
    }

private:
    struct Located {
        Instruction* instruction;
        Block* block;
    };
    struct Value {
        Located definition;
        Word lastStore = 0; ///< For a variable: an index into `stores_`.
        bool isLive = false;
    };
    struct LocalStore {
        Located store;
        Word previous;
    };
    struct BlockState {
        bool isNeeded = false;
        bool isConstructLive = false;
    };

    template <class T>
    static T take(std::vector<T>& stack) {
        const T top = stack.back();
        stack.pop_back();
        return top;
    }

    void drain() {
        while (!work_.empty() || !neededBlocks_.empty()) {
            if (work_.empty())
                visitBlock(*take(neededBlocks_));
            else
                visitLive(take(work_));
        }
    }

    void addValue(Instruction& instruction, Block& block) {
        values_.push_back({{&instruction, &block}});
        context_.scratch.set(instruction.id, Word(values_.size()));
    }

    /// Null for anything that the function doesn't define.
    Value* find(Id id) {
        const Word index = context_.scratch.get(id);
        return index ? &values_[index - 1] : nullptr;
    }

    Value* localVariable(Id pointer) {
        const Instruction& root = rootOf(module_, pointer);
        return root.op == Op::Variable ? find(root.id) : nullptr;
    }

    void findRoots(Block& block) {
        for (Instruction* instruction : block.code) {
            if (instruction->isErased())
                continue;
            if (instruction->id)
                addValue(*instruction, block);
            const Effect effect = effectOf(context_, *instruction);
            if (Value* variable = effect == Effect::Store ? localVariable((*instruction)[0]) : nullptr) {
                stores_.push_back({{instruction, &block}, variable->lastStore});
                variable->lastStore = Word(stores_.size() - 1);
            } else if (effect == Effect::Store || effect == Effect::Unknown) {
                if (instruction->id)
                    values_.back().isLive = true;
                else
                    work_.push_back({instruction, &block});
            }
        }
        const Op end = block.terminator->op;
        if (end != Op::Branch && end != Op::BranchConditional && end != Op::Switch && end != Op::Unreachable)
            need(block);
        // Without its loop, the code would run into the OpUnreachable after it.
        if (block.isLoopHeader() && flow_.predecessors(module_.block(block.mergeTarget())).empty())
            need(block);
    }

    void need(Block& block) {
        if (!std::exchange(states_[block.index].isNeeded, true))
            neededBlocks_.push_back(&block);
    }

    void useOperands(const Instruction& instruction) {
        forEachId(module_, instruction, [&](Id id) {
            Value* value = find(id);
            if (!value || std::exchange(value->isLive, true))
                return;
            if (value >= values_.data() + unvisited_)
                work_.push_back(value->definition);
            for (Word i = value->lastStore; i; i = stores_[i].previous)
                work_.push_back(stores_[i].store);
        });
    }

    void visitLive(Located live) {
        useOperands(*live.instruction);
        need(*live.block);
        if (live.instruction->op == Op::Phi)
            needPredecessors(live.block->id);
    }

    void needPredecessors(Id label) {
        for (Block* from : flow_.predecessors(module_.block(label)))
            need(*from);
    }

    /// A selection's header runs whether or not its branch matters.
    void visitBlock(Block& block) {
        if (Block* header = flow_.enclosing(block))
            keepConstruct(*header);
        if (block.isLoopHeader())
            keepConstruct(block);
        else if (!block.merge)
            useOperands(*block.terminator);
    }

    void keepConstruct(Block& header) {
        if (std::exchange(states_[header.index].isConstructLive, true))
            return;
        useOperands(*header.terminator);
        need(header);
        needPredecessors(header.mergeTarget());
        if (header.isLoopHeader()) {
            needPredecessors(header.continueTarget());
            needPredecessors(header.id);
        }
    }

    bool isDead(Id id) {
        const Value* value = find(id);
        return value && !value->isLive;
    }

    bool survives(const Instruction& instruction) {
        if (instruction.isErased())
            return false;
        // Inlining can make a reference parameter a part of a variable, which DebugDeclare can't describe.
        if (context_.isDebug(instruction, spv::DebugOp::Declare) &&
            module_[instruction[debugSubject]].op != Op::Variable &&
            module_[instruction[debugSubject]].op != Op::FunctionParameter)
            return false;
        if (context_.isDebug(instruction))
            return instruction.count <= debugSubject || !isDead(instruction[debugSubject]);
        if (instruction.op == Op::Store && effectOf(context_, instruction) == Effect::Store)
            return !isDead(instruction[0]);
        return !isDead(instruction.id);
    }

    void sweep(InstructionList& list) {
        std::size_t kept = 0;
        for (Instruction* instruction : list) {
            if (survives(*instruction))
                list[kept++] = instruction;
            else
                instruction->erase();
        }
        list.truncate(kept);
    }

    void sweep() {
        bool changedFlow = false;
        for (Block* block : function_.blocks) {
            sweep(block->code);
            if (block->merge && !states_[block->index].isConstructLive) {
                context_.branchTo(*block, block->mergeTarget());
                block->merge = nullptr;
                changedFlow = true;
            }
        }
        sweep(function_.variables);
        if (changedFlow)
            orderBlocksForAnalysis(module_, function_);
    }

    PassContext& context_; ///< Its scratch map gives an index into `values_`, plus one.
    Module& module_;
    Function& function_;
    const ControlFlow flow_;
    std::vector<BlockState> states_;
    std::vector<Value> values_;
    std::size_t unvisited_ = 0; ///< How many values the backward walk has yet to reach.
    std::vector<LocalStore> stores_;
    std::vector<Located> work_;
    std::vector<Block*> neededBlocks_;
};

} // namespace

void eliminateDeadCode(PassContext& context, Function& function) { DeadCodeEliminator(context, function).run(); }

} // namespace kiln::spirv
