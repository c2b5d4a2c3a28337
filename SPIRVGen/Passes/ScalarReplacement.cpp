// Each struct or array variable is a tree of parts. A part that is indexed at run time, or whose address escapes, is
// pinned and becomes one variable; the others split down to vectors and matrices. A variable that is only ever given
// one whole value is left for promoteVariables(), which takes members from that value directly.
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/VariableUses.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

/// Once an aggregate is split, copying it costs an instruction for each part.
constexpr std::uint64_t mostPartsOfArray = 1024;
constexpr std::uint64_t mostPartsOfStruct = 1 << 16;

struct Part {
    Id type;
    const Instruction* whole; ///< The original variable.
    Word firstChild = 0;
    Id variable = 0;
    bool isSplit = false;
};

class AggregateReplacer {
public:
    AggregateReplacer(PassContext& context, Function& function)
        : context_(context), module_(context.module), function_(function), parts_(1) {}

    bool run() {
        const VariableUses uses(context_, function_, ControlFlow(module_, function_));
        std::vector<Word> roots;
        for (const VariableUses::Variable& variable : uses.variables) {
            const bool isOneValue =
                variable.definition && variable.storeCount == 1 && !variable.hasDynamicIndex && !variable.escapes;
            const bool isCandidate = !isOneValue && variable.declaration->count == 1 && isSplittable(variable.type);
            roots.push_back(isCandidate ? addPart(variable.type, variable.declaration) : 0);
        }
        for (const VariableUses::Use& use : uses.uses) {
            if (roots[use.variable] &&
                (use.kind == VariableUses::Kind::Chain || use.kind == VariableUses::Kind::Escape))
                pin(roots[use.variable], use);
        }

        std::erase_if(roots, [&](Word root) { return !parts_[root].isSplit; });
        if (roots.empty())
            return false;
        context_.scratch.clear();
        for (const Word root : roots)
            context_.scratch.set(parts_[root].whole->id, root);
        for (Block* block : function_.blocks)
            context_.rewriteCode(*block, [&](Instruction& instruction) { rewrite(instruction); });
        for (const Word root : roots)
            module_[parts_[root].whole->id].erase();
        return true;
    }

private:
    bool isSplittable(Id type) { return partCount(type) != 0; }

    /// How many variables a type splits into; 0 if it stays whole.
    std::uint64_t partCount(Id type) {
        if (!isAggregate(module_, type))
            return 0;
        if (const auto known = partCounts_.find(type); known != partCounts_.end())
            return known->second;
        const bool isArray = module_[type].op == Op::TypeArray;
        std::uint64_t count = 0;
        for (const Id member : module_[type].operands().first(isArray ? 1 : module_[type].count))
            count += std::max<std::uint64_t>(partCount(member), 1) * (isArray ? module_.elementCount(type) : 1);
        return partCounts_[type] = count <= (isArray ? mostPartsOfArray : mostPartsOfStruct) ? count : 0;
    }

    Word addPart(Id type, const Instruction* whole) {
        parts_.push_back({.type = type, .whole = whole, .isSplit = isSplittable(type)});
        return Word(parts_.size() - 1);
    }

    Word child(Word parent, Word index) {
        if (!parts_[parent].firstChild) {
            const Part part = parts_[parent];
            parts_[parent].firstChild = Word(parts_.size());
            for (Word i = 0; i < module_.elementCount(part.type); ++i)
                addPart(module_.elementType(part.type, i), part.whole);
        }
        return parts_[parent].firstChild + index;
    }

    /// Follows constant indices through split parts, and takes them off the list.
    Word descend(Word part, Words& indices) {
        while (parts_[part].isSplit && !indices.empty()) {
            const std::optional<std::uint64_t> index = module_.constantBits(indices[0]);
            if (!index)
                break;
            // An index past the end is undefined, and may as well mean the last element.
            part = child(part, Word(std::min<std::uint64_t>(*index, module_.elementCount(parts_[part].type) - 1)));
            indices = indices.subspan(1);
        }
        return part;
    }

    void pin(Word root, const VariableUses::Use& use) {
        Words indices = isAccessChain(*use.pointer) ? use.pointer->operands(1) : Words();
        const Word part = descend(root, indices);
        if (!indices.empty() || use.kind == VariableUses::Kind::Escape)
            parts_[part].isSplit = false;
    }

    Id variableOf(Word leaf) {
        Part& part = parts_[leaf];
        if (!part.variable) {
            Instruction& variable = context_.addVariable(function_, part.type, part.whole->loc);
            variable.marks.add(part.whole->marks & Mark::RelaxedPrecision);
            part.variable = variable.id;
        }
        return part.variable;
    }

    void rewrite(Instruction& instruction) {
        const bool isDeclare = context_.isDebug(instruction, spv::DebugOp::Declare);
        if (!isDeclare && !isAccessChain(instruction) && instruction.op != Op::Load && instruction.op != Op::Store)
            return;
        const Word part = context_.scratch.get(instruction[isDeclare ? debugSubject : 0]);
        if (!part)
            return;
        if (isAccessChain(instruction))
            return rewriteChain(instruction, part);
        if (instruction.op == Op::Load)
            return context_.replace(instruction, load(part));
        if (isDeclare)
            declare(part, instruction.type, WordList(instruction.operands()));
        else
            store(part, instruction[1]);
        instruction.erase();
    }

    void rewriteChain(Instruction& chain, Word base) {
        Words indices = chain.operands(1);
        const Word part = descend(base, indices);
        if (parts_[part].isSplit) {
            context_.scratch.set(chain.id, part);
            chain.erase();
        } else if (indices.empty()) {
            context_.replace(chain, variableOf(part));
        } else {
            module_.rewrite(chain, Op::AccessChain, WordList{variableOf(part)}.append(indices));
        }
    }

    Id load(Word part) {
        const Id type = parts_[part].type;
        if (!parts_[part].isSplit)
            return context_.emit(Op::Load, type, {variableOf(part)}).id;
        WordList members;
        for (Word i = 0; i < module_.elementCount(type); ++i)
            members.push(load(child(part, i)));
        return context_.emit(Op::CompositeConstruct, type, members).id;
    }

    void store(Word part, Id value) {
        if (!parts_[part].isSplit) {
            context_.emit(Op::Store, 0, {variableOf(part), value});
            return;
        }
        const Instruction& source = module_[value];
        const bool isSpelledOut = source.op == Op::CompositeConstruct || source.op == Op::ConstantComposite;
        for (Word i = 0; i < module_.elementCount(parts_[part].type); ++i) {
            const Word member = child(part, i);
            store(member,
                  isSpelledOut ? source[i] : context_.emit(Op::CompositeExtract, parts_[member].type, {value, i}).id);
        }
    }

    /// DebugDeclare ends with the path to the member that it describes.
    void declare(Word part, Id type, WordList operands) {
        if (!parts_[part].isSplit) {
            operands[debugSubject] = variableOf(part);
            context_.emit(Op::ExtInst, type, operands);
            return;
        }
        for (Word i = 0; i < module_.elementCount(parts_[part].type); ++i)
            declare(child(part, i), type, WordList(operands).push(module_.uintConstant(i)));
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    std::vector<Part> parts_; ///< Index 0 is no part.
    ir::HashMap<Id, std::uint64_t> partCounts_;
};

} // namespace

bool replaceAggregates(PassContext& context, Function& function) {
    const Module& module = context.module;
    const bool hasAggregates = std::ranges::any_of(function.variables, [&](const Instruction* variable) {
        return !variable->isErased() && isAggregate(module, module.pointee(variable->type));
    });
    return hasAggregates && AggregateReplacer(context, function).run();
}

} // namespace kiln::spirv
