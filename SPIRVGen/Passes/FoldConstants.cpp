// The arithmetic is the front end's (IR/Fold). What SPIR-V leaves undefined, and anything that involves NaN or
// infinity, is left for the device to compute.
#include "Fold/Intrinsics.h"
#include "Passes/Rules.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace kiln::spirv {

using ir::Components;
using ir::ScalarClass;
using ir::ScalarKind;
using spv::Op;

namespace {

constexpr Word mostOperands = 4;

/// An instruction that builtin functions don't use, and that foldInstruction() therefore lacks.
struct Operator {
    Op op;
    ir::Op meaning;
};

constexpr std::array operators{
    Operator{Op::SNegate, ir::Op::Negate},
    Operator{Op::FNegate, ir::Op::Negate},
    Operator{Op::Not, ir::Op::BitNot},
    Operator{Op::UDiv, ir::Op::Divide},
    Operator{Op::SDiv, ir::Op::Divide},
    Operator{Op::UMod, ir::Op::Modulo},
    Operator{Op::SMod, ir::Op::Modulo},
    Operator{Op::SRem, ir::Op::Remainder},
    Operator{Op::VectorTimesScalar, ir::Op::Multiply},
    Operator{Op::BitwiseXor, ir::Op::BitXor},
    Operator{Op::ShiftRightLogical, ir::Op::ShiftRight},
    Operator{Op::ShiftRightArithmetic, ir::Op::ShiftRight},
    Operator{Op::FOrdNotEqual, ir::Op::NotEqual},
};

/// The opcode, not the type, says whether an integer operand is signed.
bool readsAsSigned(Op op) {
    constexpr std::array signedOps{Op::SDiv,         Op::SMod,
                                   Op::SRem,         Op::SConvert,
                                   Op::ConvertSToF,  Op::ShiftRightArithmetic,
                                   Op::SLessThan,    Op::SLessThanEqual,
                                   Op::SGreaterThan, Op::SGreaterThanEqual,
                                   Op::ExtInst};
    return std::ranges::find(signedOps, op) != signedOps.end();
}

/// The kind and size of a scalar or vector type, without values; ScalarKind::None for any other.
Components shapeOf(const Module& module, Id type, bool isSigned) {
    const bool isVector = module[type].op == Op::TypeVector;
    const Instruction& scalar = module[isVector ? module.elementType(type) : type];
    Components shape{.count = module.elementCount(type)};
    if (shape.count > longestVector)
        return shape;
    if (scalar.op == Op::TypeBool)
        shape.kind = ScalarKind::Bool;
    else if (scalar.op == Op::TypeInt)
        shape.kind = ir::scalarKindOf(isSigned ? ScalarClass::Signed : ScalarClass::Unsigned, scalar[0]);
    else if (scalar.op == Op::TypeFloat && scalar.count == 1)
        shape.kind = ir::scalarKindOf(ScalarClass::Float, scalar[0]);
    return shape;
}

template <class Test>
bool anyComponent(const Components& value, Test test) {
    return std::any_of(value.values.begin(), value.values.begin() + value.count, test);
}

bool isUsable(const PassContext& context, const Components& value) {
    if (!ir::isFloat(value.kind))
        return value.kind != ScalarKind::None;
    return context.mayFoldFloats && !anyComponent(value, [&](ir::Scalar each) {
               return !std::isfinite(ir::narrow(each, value.kind).asFloat());
           });
}

bool read(const PassContext& context, Id constant, bool isSigned, Components& value) {
    value = shapeOf(context.module, context.module.typeOf(constant), isSigned);
    for (Word i = 0; i < value.count && value.kind != ScalarKind::None; ++i) {
        const std::optional<std::uint64_t> bits = componentBits(context.module, constant, i);
        if (!bits)
            return false;
        value.values[i] = ir::decode(*bits, value.kind);
    }
    return isUsable(context, value);
}

Id write(Module& module, Id type, const Components& value) {
    WordList components;
    for (Word i = 0; i < value.count; ++i)
        components.push(module.constant(module.scalarType(type), ir::encode(value[i], value.kind)));
    return module[type].op == Op::TypeVector ? module.compositeConstant(type, components) : components[0];
}

bool isUndefined(Op op, std::span<const Components> operands, const Components& result) {
    switch (op) {
    case Op::UDiv:
    case Op::SDiv:
    case Op::UMod:
    case Op::SMod:
    case Op::SRem: return anyComponent(operands[1], [](ir::Scalar each) { return each.bits == 0; });
    case Op::ShiftLeftLogical:
    case Op::ShiftRightLogical:
    case Op::ShiftRightArithmetic:
        return anyComponent(operands[1], [&](ir::Scalar each) { return each.bits >= ir::bitsOf(result.kind); });
    case Op::ConvertFToS:
    case Op::ConvertFToU: {
        const double limit = std::ldexp(1.0, int(ir::bitsOf(result.kind)) - (op == Op::ConvertFToS));
        const double least = op == Op::ConvertFToS ? -limit : 0;
        return anyComponent(operands[0],
                            [&](ir::Scalar each) { return each.asFloat() < least || each.asFloat() >= limit; });
    }
    default: return false;
    }
}

bool foldCore(Op op, std::span<const Components> operands, Components& result) {
    if (isUndefined(op, operands, result))
        return false;
    const Components& first = operands[0];
    const bool isConversion = op >= Op::ConvertFToU && op <= Op::FConvert;
    const auto known = std::ranges::find(operators, op, &Operator::op);
    if (!isConversion && known == operators.end())
        return ir::foldInstruction(op, operands, result);
    for (Word i = 0; i < result.count; ++i) {
        result.values[i] = isConversion ? ir::foldConversion(first[i], first.kind, result.kind)
                           : operands.size() == 1
                               ? ir::foldUnary(known->meaning, first.kind, first[i])
                               : ir::foldBinary(known->meaning, first.kind, first[i], operands[1][i]);
    }
    return true;
}

bool foldGlsl(spv::Glsl instruction, std::span<const Components> operands, Components& result) {
    if (instruction == spv::Glsl::Pow && anyComponent(operands[0], [](ir::Scalar each) { return each.asFloat() <= 0; }))
        return false;
    // Devices round halves to even.
    return ir::foldInstruction(instruction == spv::Glsl::Round ? spv::Glsl::RoundEven : instruction, operands, result);
}

bool isNarrow(const Components& value) { return ir::bitsOf(value.kind) < 32; }

} // namespace

std::optional<std::uint64_t> componentBits(const Module& module, Id constant, Word index) {
    const Instruction& value = module[constant];
    if (module[value.type].op != Op::TypeVector)
        return module.constantBits(constant);
    switch (value.op) {
    case Op::ConstantNull: return 0;
    case Op::ConstantComposite: return module.constantBits(value[index]);
    case Op::ConstantCompositeReplicateEXT: return module.constantBits(value[0]);
    default: return std::nullopt;
    }
}

Id foldConstants(PassContext& context, const Instruction& instruction) {
    Module& module = context.module;
    const bool isGlsl = instruction.op == Op::ExtInst;
    const Words ids = instruction.operands(isGlsl ? 2 : 0);
    const bool hasLiterals = !isGlsl && instruction.count > spv::describe(instruction.op).leadingIds;
    if (ids.empty() || ids.size() > mostOperands || hasLiterals ||
        !std::ranges::all_of(ids, [&](Id id) { return isFixedConstant(module, id); }))
        return 0;

    std::array<Components, mostOperands> storage;
    const std::span<Components> operands(storage.data(), ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!read(context, ids[i], readsAsSigned(instruction.op), operands[i]))
            return 0;
    }
    Components result = shapeOf(module, instruction.type, instruction.op == Op::ConvertFToS);
    // An 8- or 16-bit constant needs a capability that converting a value in order to store it doesn't.
    if (result.kind == ScalarKind::None || (isNarrow(result) && std::ranges::none_of(operands, isNarrow)))
        return 0;
    const bool isFolded =
        isGlsl ? foldGlsl(spv::Glsl(instruction[1]), operands, result) : foldCore(instruction.op, operands, result);
    return isFolded && isUsable(context, result) ? write(module, instruction.type, result) : 0;
}

} // namespace kiln::spirv
