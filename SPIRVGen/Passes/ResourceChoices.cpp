// A phi or select of resources is illegal. If every resource that it can give is an element of one global array, or is
// the same global, the choice can be made between indices instead, and the resource fetched where it is used.
#include "Passes/Effects.h"
#include "Passes/Legalize.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

bool isPhiOrSelect(const Instruction& instruction) { return instruction.op == Op::Phi || instruction.op == Op::Select; }

/// Calls `visit(Id&)` for the values that a phi or select chooses from.
template <class Visit>
void forEachAlternative(Instruction& choice, Visit&& visit) {
    const bool isPhi = choice.op == Op::Phi;
    for (Word i = isPhi ? 0 : 1; i < choice.count; i += isPhi ? 2 : 1)
        visit(choice[i]);
}

/// A choice, the choices that feed it, and the values that they can give.
struct Web {
    std::vector<Id> choices;
    std::vector<Id> leaves;
    std::vector<Id> indices; ///< The choices of indices made for it so far, in the order in which fetch() needs them.
};

Web findWeb(const Module& module, Id choice) {
    Web web{.choices = {choice}};
    ir::HashSet<Id> seen{choice};
    for (std::size_t i = 0; i < web.choices.size(); ++i) {
        forEachAlternative(module[web.choices[i]], [&](Id value) {
            if (module[value].op != Op::Undef && seen.insert(value).second)
                (isPhiOrSelect(module[value]) ? web.choices : web.leaves).push_back(value);
        });
    }
    return web;
}

class ChoiceResolver {
public:
    explicit ChoiceResolver(PassContext& context) : context_(context), module_(context.module) {}

    bool run(const Function& function) {
        for (Block* block : function.blocks) {
            context_.rewriteCode(*block, [&](const Instruction& user) {
                if (!isPhiOrSelect(user) && !context_.isDebug(user))
                    forEachId(module_, user, [&](Id& operand) { resolve(operand); });
            });
        }
        if (!twins_.empty()) {
            for (Block* block : function.blocks)
                placeTwins(*block);
        }
        return !webs_.empty();
    }

private:
    void resolve(Id& operand) {
        const Instruction& value = module_[operand];
        if (!isPhiOrSelect(value) || !context_.holdsResource(value.type))
            return;
        const auto [known, isNew] = webs_.try_emplace(operand);
        Web& web = known.value();
        if (isNew)
            web = findWeb(module_, operand);
        nextIndex_ = 0;
        if (const Id fetched = web.leaves.empty() ? module_.undef(value.type) : fetch(web, web.leaves))
            operand = fetched;
    }

    bool isFetch(const Instruction& value) const {
        if (value.op == Op::Load)
            return value.count == 1 &&
                   module_.storageClass(module_.typeOf(value[0])) == spv::StorageClass::UniformConstant;
        return isAccessChain(value) || value.op == Op::SampledImage;
    }

    /// Emits what computes `values[i]` whenever the web gives its leaf i; 0 if they have no common form.
    Id fetch(Web& web, const std::vector<Id>& values) {
        const Instruction& first = module_[values[0]];
        const bool isGlobal =
            module_.isConstant(first.id) || (first.op == Op::Variable && !isLocal(module_, first.type));
        if (isGlobal && std::ranges::all_of(values, [&](Id value) { return value == first.id; }))
            return first.id;
        if (module_.opcode(first.type) == Op::TypeInt)
            return chooseIndex(web, values);
        const auto isAlike = [&](Id id) { return module_[id].op == first.op && module_[id].count == first.count; };
        if (!isFetch(first) || !std::ranges::all_of(values, isAlike))
            return 0;

        WordList operands;
        Marks marks;
        for (Word i = 0; i < first.count; ++i) {
            std::vector<Id> column;
            for (const Id value : values) {
                column.push_back(module_[value][i]);
                marks.add(module_[value].marks & Mark::NonUniform);
            }
            if (!operands.push(fetch(web, column))[i])
                return 0;
        }
        Instruction& fetched = context_.emit(first.op, first.type, operands);
        fetched.marks = marks;
        return fetched.id;
    }

    /// Gives each choice of the web a twin that chooses between `values` in the same way.
    Id chooseIndex(Web& web, const std::vector<Id>& values) {
        if (nextIndex_ < web.indices.size())
            return web.indices[nextIndex_++];
        const auto computed = std::ranges::find_if(values, [&](Id value) { return !module_.constantBits(value); });
        const Id type = module_.typeOf(computed == values.end() ? values[0] : *computed);
        ir::HashMap<Id, Id> counterparts;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::optional<std::uint64_t> bits = module_.constantBits(values[i]);
            if (!bits && module_.typeOf(values[i]) != type)
                return 0;
            counterparts[web.leaves[i]] = bits ? module_.constant(type, *bits) : values[i];
        }
        for (const Id id : web.choices) {
            const Instruction& choice = module_[id];
            counterparts[id] =
                twins_[id].emplace_back(context_.createAt(choice, choice.op, type, choice.operands()))->id;
        }
        for (const Id id : web.choices) {
            forEachAlternative(module_[counterparts[id]], [&](Id& value) {
                value = counterparts.contains(value) ? counterparts[value] : module_.constant(type, 0);
            });
        }
        ++nextIndex_;
        return web.indices.emplace_back(counterparts[web.choices[0]]);
    }

    void placeTwins(Block& block) {
        for (Instruction* instruction : std::exchange(block.code, {})) {
            if (const auto found = twins_.find(instruction->id); found != twins_.end()) {
                for (Instruction* twin : found->second)
                    block.code.push(module_.arena, twin);
            }
            block.code.push(module_.arena, instruction);
        }
    }

    PassContext& context_;
    Module& module_;
    ir::HashMap<Id, Web> webs_;
    ir::HashMap<Id, std::vector<Instruction*>> twins_; ///< By the choice that they go beside.
    std::size_t nextIndex_ = 0;
};

} // namespace

bool resolveResourceChoices(PassContext& context, Function& function) { return ChoiceResolver(context).run(function); }

} // namespace kiln::spirv
