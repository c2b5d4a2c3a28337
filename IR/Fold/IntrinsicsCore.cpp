// The core instructions that builtin functions are made of.
#include "Fold/Intrinsics.h"

#include <cmath>

namespace kiln::ir {
namespace {

using Operands = std::span<const Components>;

/// The operator that does the same as an instruction, on operands of the kind that the instruction is for.
std::optional<Op> binaryOperator(spv::Op op) {
    using enum spv::Op;
    switch (op) {
    case IAdd:
    case FAdd: return Op::Add;
    case ISub:
    case FSub: return Op::Subtract;
    case IMul:
    case FMul: return Op::Multiply;
    case FDiv: return Op::Divide;
    case FMod: return Op::Modulo;
    case FRem: return Op::Remainder;
    case BitwiseAnd: return Op::BitAnd;
    case BitwiseOr: return Op::BitOr;
    case ShiftLeftLogical: return Op::ShiftLeft;
    case LogicalAnd: return Op::LogicalAnd;
    case LogicalOr: return Op::LogicalOr;
    case IEqual:
    case FOrdEqual:
    case LogicalEqual: return Op::Equal;
    case INotEqual:
    case FUnordNotEqual:
    case LogicalNotEqual: return Op::NotEqual;
    case SLessThan:
    case ULessThan:
    case FOrdLessThan: return Op::Less;
    case SLessThanEqual:
    case ULessThanEqual:
    case FOrdLessThanEqual: return Op::LessEqual;
    case SGreaterThan:
    case UGreaterThan:
    case FOrdGreaterThan: return Op::Greater;
    case SGreaterThanEqual:
    case UGreaterThanEqual:
    case FOrdGreaterThanEqual: return Op::GreaterEqual;
    default: return std::nullopt;
    }
}

uint64_t lowBits(uint64_t count) { return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1; }

uint64_t reversed(uint64_t value, unsigned width) {
    uint64_t result = 0;
    for (unsigned bit = 0; bit < width; ++bit)
        result = result << 1 | (value >> bit & 1);
    return result;
}

/// Fields that leave the integer are undefined; they are cut at 64 bits.
uint64_t extractField(uint64_t value, uint64_t offset, uint64_t count, bool extendsSign) {
    const uint64_t field = value >> (offset & 63) & lowBits(count);
    const bool isNegative = extendsSign && count != 0 && (field >> ((count - 1) & 63) & 1) != 0;
    return isNegative ? field | ~lowBits(count) : field;
}

std::optional<Scalar> foldComponent(spv::Op op, Operands operands, size_t index) {
    using enum spv::Op;
    const auto at = [&](size_t operand) { return operands[operand][index]; };
    const ScalarKind kind = operands[0].kind;
    if (const auto binary = binaryOperator(op))
        return foldBinary(*binary, kind, at(0), at(1));
    switch (op) {
    case CopyObject: return at(0);
    case LogicalNot: return Scalar::ofBool(!at(0).asBool());
    case Select: return at(0).asBool() ? at(1) : at(2);
    case IsNan: return Scalar::ofBool(std::isnan(at(0).asFloat()));
    case IsInf: return Scalar::ofBool(std::isinf(at(0).asFloat()));
    case BitCount: return Scalar::ofInt(std::popcount(at(0).bits & lowBits(bitsOf(kind))));
    case BitReverse: return Scalar::ofUint(reversed(at(0).bits, bitsOf(kind)));
    case BitFieldSExtract:
    case BitFieldUExtract: return Scalar{extractField(at(0).bits, at(1).bits, at(2).bits, op == BitFieldSExtract)};
    case BitFieldInsert: {
        const uint64_t offset = at(2).bits & 63;
        const uint64_t mask = lowBits(at(3).bits) << offset;
        return Scalar{(at(0).bits & ~mask) | (at(1).bits << offset & mask)};
    }
    case DPdx:
    case DPdy:
    case Fwidth:
    case DPdxFine:
    case DPdyFine:
    case FwidthFine:
    case DPdxCoarse:
    case DPdyCoarse:
    case FwidthCoarse: return Scalar::ofFloat(0);
    default: return std::nullopt;
    }
}

/// The first component has the lowest bits.
bool bitcast(const Components& operand, Components& result) {
    const unsigned from = bitsOf(operand.kind), to = bitsOf(result.kind);
    for (size_t index = 0; index < result.count; ++index) {
        uint64_t bits = 0;
        for (size_t done = 0; done < to; done += from) {
            const size_t position = index * to + done;
            bits |= encode(operand[position / from], operand.kind) >> position % from << done;
        }
        result.values[index] = decode(bits & lowBits(to), result.kind);
        // A NaN's payload would not survive being held as a double.
        if (encode(result.values[index], result.kind) != (bits & lowBits(to)))
            return false;
    }
    return true;
}

} // namespace

bool foldInstruction(spv::Op op, Operands operands, Components& result) {
    if (operands.empty())
        return false;
    const Components& first = operands[0];
    const auto values = std::span(first.values).first(first.count);
    const uint32_t size = result.count / result.vectors;
    switch (op) {
    case spv::Op::Bitcast: return bitcast(first, result);
    case spv::Op::Any:
    case spv::Op::All: {
        const auto set = size_t(std::count(values.begin(), values.end(), Scalar::ofBool(true)));
        result.values[0] = Scalar::ofBool(op == spv::Op::Any ? set != 0 : set == values.size());
        return true;
    }
    case spv::Op::Dot:
        result.values[0] = {};
        for (size_t index = 0; index < first.count; ++index) {
            const Scalar product = foldBinary(Op::Multiply, first.kind, first[index], operands[1][index]);
            result.values[0] = foldBinary(Op::Add, first.kind, result.values[0], product);
        }
        return true;
    case spv::Op::CompositeExtract: result.values[0] = first[operands[1][0].bits]; return result.count == 1;
    case spv::Op::CompositeConstruct:
        for (size_t index = 0; index < operands.size(); ++index)
            result.values[index] = operands[index][0];
        return operands.size() == result.count;
    case spv::Op::OuterProduct:
        for (size_t index = 0; index < result.count; ++index)
            result.values[index] = Scalar::ofFloat(first.real(index % size) * operands[1].real(index / size));
        return true;
    case spv::Op::Transpose:
        for (size_t index = 0; index < result.count; ++index)
            result.values[index] = first[index % size * result.vectors + index / size];
        return true;
    default: break;
    }
    for (size_t index = 0; index < result.count; ++index) {
        const std::optional<Scalar> value = foldComponent(op, operands, index);
        if (!value)
            return false;
        result.values[index] = *value;
    }
    return true;
}

} // namespace kiln::ir
