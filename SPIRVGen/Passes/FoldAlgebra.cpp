// Rules on floats hold for NaN and infinity, so x * 0 and x - x stay. The sign of a zero may change, which Vulkan
// allows unless an execution mode says otherwise.
#include "Fold/Scalar.h"
#include "Passes/Rules.h"

#include <array>
#include <utility>

namespace kiln::spirv {

using spv::Op;

namespace {

enum class Special : std::uint8_t { None, Zero, One, AllOnes };

/// What an operator does with a special right operand.
struct Identity {
    Op op;
    bool isCommutative;
    Special neutral;   ///< Gives the left operand.
    Special absorbing; ///< Gives itself.
};

constexpr std::array identities{
    Identity{Op::IAdd, true, Special::Zero, Special::None},
    Identity{Op::FAdd, true, Special::Zero, Special::None},
    Identity{Op::ISub, false, Special::Zero, Special::None},
    Identity{Op::FSub, false, Special::Zero, Special::None},
    Identity{Op::IMul, true, Special::One, Special::Zero},
    Identity{Op::FMul, true, Special::One, Special::None},
    Identity{Op::UDiv, false, Special::One, Special::None},
    Identity{Op::SDiv, false, Special::One, Special::None},
    Identity{Op::FDiv, false, Special::One, Special::None},
    Identity{Op::VectorTimesScalar, false, Special::One, Special::None},
    Identity{Op::MatrixTimesScalar, false, Special::One, Special::None},
    Identity{Op::LogicalEqual, true, Special::One, Special::None},
    Identity{Op::LogicalNotEqual, true, Special::Zero, Special::None},
    Identity{Op::LogicalOr, true, Special::Zero, Special::One},
    Identity{Op::LogicalAnd, true, Special::One, Special::Zero},
    Identity{Op::ShiftRightLogical, false, Special::Zero, Special::None},
    Identity{Op::ShiftRightArithmetic, false, Special::Zero, Special::None},
    Identity{Op::ShiftLeftLogical, false, Special::Zero, Special::None},
    Identity{Op::BitwiseOr, true, Special::Zero, Special::AllOnes},
    Identity{Op::BitwiseXor, true, Special::Zero, Special::None},
    Identity{Op::BitwiseAnd, true, Special::AllOnes, Special::Zero},
};

/// Pairs of comparisons of which exactly one holds, for NaN too.
constexpr std::array<std::pair<Op, Op>, 7> opposites{{
    {Op::IEqual, Op::INotEqual},
    {Op::ULessThan, Op::UGreaterThanEqual},
    {Op::SLessThan, Op::SGreaterThanEqual},
    {Op::UGreaterThan, Op::ULessThanEqual},
    {Op::SGreaterThan, Op::SLessThanEqual},
    {Op::FOrdEqual, Op::FUnordNotEqual},
    {Op::LogicalEqual, Op::LogicalNotEqual},
}};

/// Whether a constant's components are all one special value.
Special specialOf(const Module& module, Id value) {
    const std::optional<std::uint64_t> bits =
        isFixedConstant(module, value) ? componentBits(module, value, 0) : std::nullopt;
    if (!bits)
        return Special::None;
    const Id type = module.typeOf(value);
    for (Word i = 1; i < module.elementCount(type); ++i) {
        if (componentBits(module, value, i) != bits)
            return Special::None;
    }
    if (*bits == 0)
        return Special::Zero;
    const Instruction& scalar = module[module.scalarType(type)];
    if (scalar.op == Op::TypeFloat) {
        const bool isOne = scalar.count == 1 &&
                           ir::decode(*bits, ir::scalarKindOf(ir::ScalarClass::Float, scalar[0])).asFloat() == 1.0;
        return isOne ? Special::One : Special::None;
    }
    if (*bits == 1)
        return Special::One;
    return *bits == ~std::uint64_t(0) >> (64 - scalar[0]) ? Special::AllOnes : Special::None;
}

/// An integer operator may change signedness, and is then a cast.
Id forward(Module& module, Instruction& instruction, Id value) {
    if (module.typeOf(value) == instruction.type)
        return value;
    module.rewrite(instruction, Op::Bitcast, {value});
    return instruction.id;
}

/// (x + a) + b becomes x + (a + b), and likewise for other integer operators.
Id reassociate(PassContext& context, Instruction& outer) {
    const Module& module = context.module;
    const Instruction& inner = module[outer[0]];
    if (inner.op != outer.op || inner.type != outer.type || inner.marks != outer.marks ||
        !isFixedConstant(module, inner[1]))
        return 0;
    std::array constants{inner[1], outer[1]};
    const Id folded =
        foldConstants(context, {.op = outer.op, .count = 2, .type = outer.type, .words = constants.data()});
    if (!folded)
        return 0;
    outer[0] = inner[0];
    outer[1] = folded;
    return outer.id;
}

Id applyIdentity(PassContext& context, Instruction& instruction, const Identity& identity) {
    Module& module = context.module;
    // One order for both spellings, with any constant on the right.
    const auto rank = [&](Id value) { return std::pair(isFixedConstant(module, value), value); };
    if (identity.isCommutative && rank(instruction[0]) > rank(instruction[1]))
        std::swap(instruction[0], instruction[1]);
    if (!isFixedConstant(module, instruction[1]))
        return 0;
    const Op scalar = module.opcode(module.scalarType(instruction.type));
    if (scalar == Op::TypeFloat && !context.mayFoldFloats)
        return 0;
    if (const Special special = specialOf(module, instruction[1]); special != Special::None) {
        if (special == identity.neutral || special == identity.absorbing)
            return forward(module, instruction, instruction[special == identity.neutral ? 0 : 1]);
    }
    return identity.isCommutative && scalar == Op::TypeInt ? reassociate(context, instruction) : 0;
}

Id foldNot(Module& module, Instruction& negation) {
    const Instruction& operand = module[negation[0]];
    if (operand.op == Op::LogicalNot)
        return operand[0];
    for (const auto& [one, other] : opposites) {
        if (operand.op == one || operand.op == other) {
            negation.marks = operand.marks & Mark::RelaxedPrecision;
            module.rewrite(negation, operand.op == one ? other : one, operand.operands());
            return negation.id;
        }
    }
    return 0;
}

Id foldSelect(Module& module, Instruction& select) {
    const Special condition = specialOf(module, select[0]);
    if (condition == Special::One || select[1] == select[2])
        return select[1];
    if (condition == Special::Zero)
        return select[2];
    if (module.opcode(select[1]) == Op::Undef || module.opcode(select[2]) == Op::Undef)
        return select[module.opcode(select[1]) == Op::Undef ? 2 : 1];
    if (select.type != module.typeOf(select[0]))
        return 0;
    if (select[2] == select[0] || specialOf(module, select[2]) == Special::Zero)
        module.rewrite(select, Op::LogicalAnd, {select[0], select[1]});
    else if (select[1] == select[0] || specialOf(module, select[1]) == Special::One)
        module.rewrite(select, Op::LogicalOr, {select[0], select[2]});
    else
        return 0;
    return select.id;
}

/// A boolean that was made a number and is tested again.
Id foldNotEqual(const Module& module, const Instruction& test) {
    const Instruction& select = module[test[0]];
    const bool isRoundTrip = select.op == Op::Select && module.typeOf(select[0]) == test.type &&
                             specialOf(module, select[1]) == Special::One &&
                             specialOf(module, select[2]) == Special::Zero &&
                             specialOf(module, test[1]) == Special::Zero;
    return isRoundTrip ? select[0] : 0;
}

Id foldBitcast(Module& module, Instruction& cast) {
    const Instruction& operand = module[cast[0]];
    if (operand.type == cast.type)
        return operand.id;
    if (operand.op != Op::Bitcast)
        return 0;
    // Not every pair of types that a pointer converts to and from converts directly.
    const Id source = module.typeOf(operand[0]);
    if (source != cast.type && !(module.scalarWidth(source) && module.scalarWidth(cast.type)))
        return 0;
    cast[0] = operand[0];
    return cast.id;
}

} // namespace

Id foldAlgebra(PassContext& context, Instruction& instruction) {
    Module& module = context.module;
    switch (instruction.op) {
    case Op::LogicalNot: return foldNot(module, instruction);
    case Op::Select: return foldSelect(module, instruction);
    case Op::INotEqual: return foldNotEqual(module, instruction);
    case Op::Bitcast: return foldBitcast(module, instruction);
    case Op::Not:
    case Op::SNegate:
    case Op::FNegate: {
        const Instruction& operand = module[instruction[0]];
        return operand.op == instruction.op ? forward(module, instruction, operand[0]) : 0;
    }
    default: break;
    }
    for (const Identity& identity : identities) {
        if (identity.op == instruction.op)
            return applyIdentity(context, instruction, identity);
    }
    return 0;
}

} // namespace kiln::spirv
