// A run-time index into a local array of resources, such as one that -fspv-flatten-resource-arrays has split, is
// illegal. Each instruction that uses the element becomes a switch over the index, with a copy for each element.
#include "Module/BlockOrder.h"
#include "Passes/Effects.h"
#include "Passes/Legalize.h"

#include <algorithm>

namespace kiln::spirv {

using spv::Op;

namespace {

/// Of one function. Beyond it the index stays, and is reported.
constexpr Word mostResourceCases = 4096;

class ResourceBrancher {
public:
    ResourceBrancher(PassContext& context, Function& function)
        : context_(context), module_(context.module), function_(function) {}

    bool run() {
        forEachInstruction(function_, [&](const Instruction& instruction) {
            if (instruction.op == Op::Store && context_.holdsResource(module_.typeOf(instruction[1])))
                ++storeCounts_[rootOf(module_, instruction[0]).id];
        });
        // The blocks that a split adds are visited too: one use may have several such indices.
        for (std::size_t next = 0; !storeCounts_.empty() && next < function_.blocks.size(); ++next)
            splitAtFirstUse(*function_.blocks[next]);
        if (caseCount_ != 0)
            orderBlocksForAnalysis(module_, function_);
        return caseCount_ != 0;
    }

private:
    struct Selector {
        Id index = 0;
        Word count = 0;
    };

    /// Whether it computes a resource or an address from its operands alone, and so can be repeated elsewhere.
    bool isStep(const Instruction& value) const {
        return value.type && value.op != Op::Variable && value.op != Op::Phi && value.op != Op::FunctionCall &&
               value.op != Op::FunctionParameter && value.op != Op::Undef && !module_.isConstant(value.id) &&
               (isLogicalPointer(module_, value.type) || context_.holdsResource(value.type));
    }

    /// An array that is assigned only once still has the same elements where they are used.
    Selector selectorOfChain(const Instruction& chain) const {
        const auto stores = storeCounts_.find(chain[0]);
        if (stores == storeCounts_.end() || stores->second != 1)
            return {};
        Id type = module_.pointee(module_.typeOf(chain[0]));
        for (const Id index : chain.operands(1)) {
            const std::optional<std::uint64_t> position = module_.constantBits(index);
            if (!position)
                return module_.scalarWidth(module_.typeOf(index)) == 32 ? Selector{index, module_.elementCount(type)}
                                                                        : Selector{};
            type = module_.elementType(type, Word(*position));
        }
        return {};
    }

    Selector findSelector(Instruction& user) const {
        Selector found = isAccessChain(user) ? selectorOfChain(user) : Selector{};
        forEachId(module_, user, [&](Id operand) {
            if (found.count == 0 && isStep(module_[operand]))
                found = findSelector(module_[operand]);
        });
        return found;
    }

    /// Appends `user` and the steps that lead to it, with `constant` for `index`.
    Id repeat(const Instruction& user, Id index, Id constant, Block& block) {
        Instruction& copy = *context_.createAt(user, user.op, user.type, user.operands());
        copy.marks = user.marks;
        forEachId(module_, copy, [&](Id& operand) {
            if (operand == index && isAccessChain(user))
                operand = constant;
            else if (isStep(module_[operand]))
                operand = repeat(module_[operand], index, constant, block);
        });
        block.code.push(module_.arena, &copy);
        return copy.id;
    }

    Block& addBlock() {
        function_.blocks.push(module_.arena, module_.createBlock());
        return *function_.blocks.back();
    }

    /// Moves the code from `position` on, and the way out, to a new block. A loop's header stays one.
    Block& splitOff(Block& block, std::size_t position) {
        Block& rest = addBlock();
        for (std::size_t i = position; i < block.code.size(); ++i)
            rest.code.push(module_.arena, block.code[i]);
        block.code.truncate(position);
        rest.merge = block.isLoopHeader() ? nullptr : std::exchange(block.merge, nullptr);
        rest.terminator = block.terminator;
        block.terminator = context_.createAt(*rest.terminator, Op::Branch, 0, {rest.id});
        forEachSuccessor(module_, rest, [&](Id successor) {
            forEachPhi(module_.block(successor), [&](Instruction& phi) {
                for (Word i = 1; i < phi.count; i += 2)
                    phi[i] = phi[i] == block.id ? rest.id : phi[i];
            });
        });
        return rest;
    }

    /// A device address, which a struct may hold, has no null constant.
    Id nothing(Id type) { return module_.scalarWidth(type) != 0 ? module_.nullConstant(type) : module_.undef(type); }

    /// The first instruction of `rest` becomes the phi of its copies. Out of range, it does nothing and gives 0.
    void branch(Block& header, Block& rest, Selector selector) {
        Instruction& user = *rest.code[0];
        WordList targets{selector.index, rest.id};
        WordList results;
        for (Word position = 0; position < selector.count; ++position) {
            Block& block = addBlock();
            const Id constant = module_.constant(module_.typeOf(selector.index), position);
            results.push(repeat(user, selector.index, constant, block)).push(block.id);
            block.terminator = context_.createAt(user, Op::Branch, 0, {rest.id});
            targets.push(position).push(block.id);
        }
        header.merge = context_.createAt(user, Op::SelectionMerge, 0, {rest.id, word(spv::SelectionControl::None)});
        module_.rewrite(*header.terminator, Op::Switch, targets);
        if (user.type && module_.opcode(user.type) != Op::TypeVoid)
            module_.rewrite(user, Op::Phi, results.push(nothing(user.type)).push(header.id));
        else
            user.erase();
        caseCount_ += selector.count;
    }

    void splitAtFirstUse(Block& block) {
        for (std::size_t position = 0; position < block.code.size(); ++position) {
            Instruction& user = *block.code[position];
            if (user.isErased() || user.op == Op::Phi || context_.isDebug(user) || isStep(user))
                continue;
            const Selector selector = findSelector(user);
            if (selector.count == 0 || caseCount_ + selector.count > mostResourceCases ||
                block.continueTarget() == block.id)
                continue;
            // One block cannot head both a loop and the switch; the new one is visited later.
            Block& rest = splitOff(block, position);
            if (!block.isLoopHeader())
                branch(block, rest, selector);
            return;
        }
    }

    PassContext& context_;
    Module& module_;
    Function& function_;
    ir::HashMap<Id, Word> storeCounts_; ///< By local variable that holds resources.
    Word caseCount_ = 0;
};

} // namespace

bool branchOverResources(PassContext& context, Function& function) { return ResourceBrancher(context, function).run(); }

} // namespace kiln::spirv
