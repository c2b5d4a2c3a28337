// SSA construction after Cytron et al.: phis go on the iterated dominance frontier of a variable's stores, and a walk
// of the dominator tree renames. Components of vectors and matrices are reached by extracting and inserting.
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/VariableUses.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

/// Lists of numbers, one for each owner, in one allocation. Each is read from its newest entry.
class NumberLists {
public:
    explicit NumberLists(std::size_t owners) : heads_(owners), links_(1) {}

    /// False if `value` is already the newest.
    bool add(Word owner, Word value) {
        if (heads_[owner] && links_[heads_[owner]].value == value)
            return false;
        links_.push_back({value, heads_[owner]});
        heads_[owner] = Word(links_.size() - 1);
        return true;
    }
    template <class Visit>
    void forEach(Word owner, Visit&& visit) const {
        for (Word link = heads_[owner]; link; link = links_[link].next)
            visit(links_[link].value);
    }

private:
    struct Link {
        Word value;
        Word next;
    };
    std::vector<Word> heads_;
    std::vector<Link> links_;
};

bool isPromotable(const Module& module, const VariableUses::Variable& variable) {

    const Op element = module.opcode(module.scalarType(variable.type));

    const bool hasIdentity =
        element == Op::TypeRayQueryKHR || element == Op::TypeHitObjectNV || element == Op::TypeHitObjectEXT;
    return !variable.escapes && !variable.hasDynamicIndex && !hasIdentity &&
           !(isAggregate(module, variable.type) && variable.hasPartialStore);
}

class Promoter {
public:
    Promoter(PassContext& context, Function& function)
        : context_(context),
          module_(context.module),
          function_(function),
          flow_(module_, function),
          uses_(context, function, flow_),
          values_(uses_.variables.size()),
          isPromoted_(uses_.variables.size()),
          phisOfBlock_(function.blocks.size()),
          declares_(context.debugSet ? uses_.variables.size() : 0) {}

    bool run() {
        for (Word i = 0; i < uses_.variables.size(); ++i)
            isPromoted_[i] = isPromotable(module_, uses_.variables[i]);
        if (std::ranges::find(isPromoted_, true) == isPromoted_.end())
            return false;
        placePhis();
        rename();
        for (const VariableUses::Use& use : uses_.uses) {
            if (isPromoted_[use.variable])
                use.user->erase();
        }
        for (Word i = 0; i < uses_.variables.size(); ++i) {
            if (isPromoted_[i])
                uses_.variables[i].declaration->erase();
        }
        finishPhis();
        return true;
    }

private:
    struct Phi {
        Instruction* instruction;
        Word variable;
    };
    struct Assignment {
        Word variable;
        Id previous;
    };

    NumberLists findFrontiers() const {
        NumberLists frontiers(function_.blocks.size());
        for (const Block* block : function_.blocks) {
            if (flow_.predecessors(*block).size() < 2)
                continue;
            for (const Block* runner : flow_.predecessors(*block)) {
                while (runner != flow_.dominator(*block) && frontiers.add(runner->index, block->index))
                    runner = flow_.dominator(*runner);
            }
        }
        return frontiers;
    }

    void placePhis() {
        NumberLists storingBlocks(uses_.variables.size());
        for (Word i = 0; i < uses_.uses.size(); ++i) {
            const VariableUses::Use& use = uses_.uses[i];
            if (use.kind == VariableUses::Kind::Store)
                storingBlocks.add(use.variable, use.block->index);
            else if (use.kind == VariableUses::Kind::Declare)
                declares_.add(use.variable, i);
        }
        const NumberLists frontiers = findFrontiers();
        std::vector<Word> lastPlaced(function_.blocks.size(), ~Word(0));
        std::vector<Word> work;
        for (Word variable = 0; variable < uses_.variables.size(); ++variable) {
            if (!isPromoted_[variable])
                continue;
            const Block* definition = uses_.variables[variable].definition;
            storingBlocks.forEach(variable, [&](Word block) { work.push_back(block); });
            while (!work.empty()) {
                const Word from = work.back();
                work.pop_back();
                frontiers.forEach(from, [&](Word index) {
                    const Block& join = *function_.blocks[index];
                    // The variable is dead wherever its definition doesn't reach.
                    const bool isDead = definition && (definition == &join || !flow_.dominates(*definition, join));
                    if (isDead || std::exchange(lastPlaced[index], variable) == variable)
                        return;
                    addPhi(join, variable);
                    work.push_back(index);
                });
            }
        }
    }

    void addPhi(const Block& block, Word variable) {
        const Instruction& declaration = *uses_.variables[variable].declaration;
        Instruction* phi = context_.createAt(declaration, Op::Phi, uses_.variables[variable].type, {});
        phi->words = module_.arena.uninitialized<Word>(2 * flow_.predecessors(block).size());
        phi->marks = declaration.marks & Mark::RelaxedPrecision;
        phisOfBlock_.add(block.index, Word(phis_.size()));
        phis_.push_back({phi, variable});
    }

    void rename() {
        std::vector<Block*> preorder(function_.blocks.size());
        for (Block* block : function_.blocks)
            preorder[flow_.preorder(*block)] = block;
        std::vector<std::size_t> assignmentsAtEnd(function_.blocks.size());
        for (Block* block : preorder) {
            const Block* dominator = flow_.dominator(*block);
            while (dominator && assignments_.size() > assignmentsAtEnd[dominator->index]) {
                values_[assignments_.back().variable] = assignments_.back().previous;
                assignments_.pop_back();
            }
            phisOfBlock_.forEach(block->index,
                                 [&](Word phi) { assign(phis_[phi].variable, phis_[phi].instruction->id); });
            context_.rewriteCode(*block, [&](Instruction& instruction) { rewrite(instruction); });
            assignmentsAtEnd[block->index] = assignments_.size();
            forEachSuccessor(module_, *block, [&](Id label) { feedPhis(*block, module_.block(label)); });
        }
    }

    void feedPhis(const Block& from, const Block& to) {
        phisOfBlock_.forEach(to.index, [&](Word index) {
            Instruction& phi = *phis_[index].instruction;
            if (phi.count && phi[phi.count - 1] == from.id)
                return;
            phi[phi.count++] = valueOf(phis_[index].variable);
            phi[phi.count++] = from.id;
        });
    }

    void finishPhis() {
        std::vector<Instruction*> added;
        for (Block* block : function_.blocks) {
            forEachPhi(*block, [&](const Instruction& phi) { context_.resolveOperands(phi); });
            added.clear();
            phisOfBlock_.forEach(block->index, [&](Word phi) { added.push_back(phis_[phi].instruction); });
            context_.prepend(*block, added);
        }
    }

    void assign(Word variable, Id value) {
        assignments_.push_back({variable, std::exchange(values_[variable], value)});
    }

    Id valueOf(Word variable) {
        return values_[variable] ? values_[variable] : module_.undef(uses_.variables[variable].type);
    }

    void rewrite(Instruction& instruction) {
        const bool isDeclare = context_.isDebug(instruction, spv::DebugOp::Declare);
        if (!isDeclare && instruction.op != Op::Load && instruction.op != Op::Store)
            return;
        const Instruction& pointer = module_[instruction[isDeclare ? debugSubject : 0]];
        const Word owner = context_.scratch.get(pointer.id);
        if (!owner || !isPromoted_[owner - 1])
            return;
        const Word variable = owner - 1;
        const Words indices = isAccessChain(pointer) ? pointer.operands(1) : Words();
        if (isDeclare) {
            describeValue(instruction, variable);
        } else if (instruction.op == Op::Load) {
            context_.replace(instruction, extract(valueOf(variable), indices, instruction.marks));
        } else {
            const Marks marks = uses_.variables[variable].declaration->marks;
            assign(variable,
                   indices.empty() ? instruction[1] : insert(instruction[1], valueOf(variable), indices, marks));
            if (context_.debugSet)
                describeStore(instruction, variable);
        }
    }

    Id emitMarked(Op op, Id type, Words operands, Marks marks) {
        Instruction& emitted = context_.emit(op, type, operands);
        emitted.marks = marks & Mark::RelaxedPrecision;
        return emitted.id;
    }

    /// Only the last index may be a value, and then it selects a vector's component.
    bool endsDynamically(Words indices) const { return !module_.constantBits(indices.back()); }

    Id extract(Id composite, Words indices, Marks marks) {
        if (indices.empty())
            return composite;
        if (endsDynamically(indices)) {
            const Id vector = extract(composite, indices.first(indices.size() - 1), marks);
            return emitMarked(Op::VectorExtractDynamic, module_.elementType(module_.typeOf(vector)),
                              {vector, indices.back()}, marks);
        }
        WordList operands{composite};
        Id type = module_.typeOf(composite);
        for (const Id index : indices) {
            operands.push(*module_.constantBits(index));
            type = module_.elementType(type, operands[operands.size() - 1]);
        }
        return emitMarked(Op::CompositeExtract, type, operands, marks);
    }

    Id insert(Id object, Id composite, Words indices, Marks marks) {
        if (indices.empty())
            return object;
        if (endsDynamically(indices)) {
            const Words outer = indices.first(indices.size() - 1);
            const Id vector = extract(composite, outer, marks);
            const Id changed =
                emitMarked(Op::VectorInsertDynamic, module_.typeOf(vector), {vector, object, indices.back()}, marks);
            return insert(changed, composite, outer, marks);
        }
        WordList operands{object, composite};
        for (const Id index : indices)
            operands.push(*module_.constantBits(index));
        return emitMarked(Op::CompositeInsert, module_.typeOf(composite), operands, marks);
    }

    /// DebugValue has the operands of DebugDeclare, with the value in place of the variable.
    void describeValue(const Instruction& declare, Word variable) {
        if (!values_[variable] || declare[debugSubject] != uses_.variables[variable].declaration->id)
            return;
        Instruction& value = context_.emit(Op::ExtInst, declare.type, declare.operands());
        value[1] = word(spv::DebugOp::Value);
        value[debugSubject] = values_[variable];
    }

    /// An argument's variable is declared in the callee too, but is only in scope there.
    void describeStore(const Instruction& store, Word variable) {
        declares_.forEach(variable, [&](Word use) {
            const Instruction& declare = *uses_.uses[use].user;
            if (module_.positions[declare.position].inlinedAt == module_.positions[store.position].inlinedAt)
                describeValue(declare, variable);
        });
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    const ControlFlow flow_;
    const VariableUses uses_;
    std::vector<Id> values_; ///< By variable, at the point of the walk; 0 if undefined.
    std::vector<std::uint8_t> isPromoted_;
    std::vector<Assignment> assignments_; ///< On the path from the entry, to be undone.
    std::vector<Phi> phis_;
    NumberLists phisOfBlock_;
    NumberLists declares_;
};

} // namespace

bool promoteVariables(PassContext& context, Function& function) {
    return !function.variables.empty() && Promoter(context, function).run();
}

} // namespace kiln::spirv
