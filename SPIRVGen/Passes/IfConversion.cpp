#include "Module/BlockOrder.h"
#include "Passes/Effects.h"
#include "Passes/Passes.h"
#include "Passes/Rules.h"

#include <array>
#include <utility>

namespace kiln::spirv {

using spv::Op;

namespace {

/// What both arms together may hold, since it will always run.
constexpr std::size_t mostSpeculated = 4;
constexpr std::size_t mostArmBlocks = 8;

/// Cheap, and harmless whatever its operands are.
bool maySpeculate(const PassContext& context, const Instruction& instruction) {
    const spv::OpClass opClass = spv::describe(instruction.op).opClass;
    const bool isDivision = instruction.op >= Op::UDiv && instruction.op <= Op::FMod;
    const bool isMatrix = instruction.op >= Op::MatrixTimesScalar && instruction.op <= Op::OuterProduct;
    const bool isIndexed = instruction.op == Op::VectorExtractDynamic || instruction.op == Op::VectorInsertDynamic;
    const Op type = context.module.opcode(instruction.type);
    return (opClass == spv::OpClass::Arithmetic || opClass == spv::OpClass::Composite) && !isDivision && !isMatrix &&
           !isIndexed && type >= Op::TypeBool && type <= Op::TypeVector &&
           effectOf(context, instruction) == Effect::None;
}

class IfConverter {
public:
    explicit IfConverter(PassContext& context) : context_(context), module_(context.module) {}

    bool convert(Block& header) {
        const Instruction& branch = *header.terminator;
        if (!header.merge || header.isLoopHeader() || branch.op != Op::BranchConditional ||
            has(spv::SelectionControl((*header.merge)[1]), spv::SelectionControl::DontFlatten))
            return false;
        Block& merge = module_.block(header.mergeTarget());
        arms_.clear();
        speculated_ = 0;
        conditions_ = {};
        const std::array ends{followArm(header, branch[1], merge), followArm(header, branch[2], merge)};
        if (!ends[0] || !ends[1] || !hasSelectablePhis(merge))
            return false;

        for (Block* arm : arms_) {
            for (Instruction* instruction : std::exchange(arm->code, {}))
                header.code.push(module_.arena, instruction);
        }
        forEachPhi(merge, [&](Instruction& phi) {
            const Id condition = conditionFor(header, phi.type);
            module_.rewrite(phi, Op::Select, {condition, phiValueFrom(phi, ends[0]), phiValueFrom(phi, ends[1])});
            // A choice between booleans may be a plain && or ||.
            foldAlgebra(context_, phi);
        });
        header.merge = nullptr;
        context_.branchTo(header, merge.id);
        return true;
    }

private:
    /// The label of the arm's last block, or 0 if the arm is no straight line of cheap instructions.
    Id followArm(const Block& header, Id label, const Block& merge) {
        Id last = header.id;
        while (label != merge.id) {
            Block& block = module_.block(label);
            if (block.index > merge.index || block.merge || block.terminator->op != Op::Branch ||
                arms_.size() == mostArmBlocks)
                return 0;
            for (const Instruction* instruction : block.code) {
                if (instruction->isErased())
                    continue;
                if (++speculated_ > mostSpeculated || !maySpeculate(context_, *instruction))
                    return 0;
            }
            arms_.push_back(&block);
            last = std::exchange(label, (*block.terminator)[0]);
        }
        return last;
    }

    bool hasSelectablePhis(const Block& merge) const {
        bool result = true;
        forEachPhi(merge, [&](const Instruction& phi) {
            result &= module_.opcode(phi.type) >= Op::TypeBool && module_.opcode(phi.type) <= Op::TypeVector &&
                      module_.elementCount(phi.type) <= longestVector;
        });
        return result;
    }

    /// Before SPIR-V 1.4, a vector is selected by a vector of conditions.
    Id conditionFor(Block& header, Id type) {
        const Id condition = (*header.terminator)[0];
        if (module_.opcode(type) != Op::TypeVector || module_.version >= spirvVersion(1, 4))
            return condition;
        const Word size = module_.elementCount(type);
        if (!conditions_[size]) {
            const std::array copies{condition, condition, condition, condition};
            const Id conditions = module_.vectorType(module_.boolType(), size);
            header.code.push(module_.arena, context_.createAt(*header.terminator, Op::CompositeConstruct, conditions,
                                                              {copies.data(), size}));
            conditions_[size] = header.code.back()->id;
        }
        return conditions_[size];
    }

    PassContext& context_;
    Module& module_;
    std::vector<Block*> arms_;
    std::size_t speculated_ = 0;
    std::array<Id, longestVector + 1> conditions_{}; ///< By size.
};

} // namespace

void convertIfsToSelects(PassContext& context, Function& function) {
    IfConverter converter(context);
    bool changed = false;
    // Inner selections first: they become part of an outer one's arm.
    for (std::size_t i = function.blocks.size(); i-- > 0;)
        changed |= converter.convert(*function.blocks[i]);
    if (changed)
        orderBlocksForAnalysis(context.module, function);
}

} // namespace kiln::spirv
