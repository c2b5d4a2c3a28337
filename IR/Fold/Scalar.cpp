#include "Fold/Scalar.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kiln::ir {
namespace {

/// A float of fewer than 32 bits.
struct SmallFloat {
    int exponentBits;
    int mantissaBits;
    bool hasInfinity; ///< else only the all-ones pattern is special, and it is NaN

    int bias() const { return (1 << (exponentBits - 1)) - 1; }
    uint64_t signBit() const { return uint64_t{1} << (exponentBits + mantissaBits); }
    /// The least magnitude that is not a finite number.
    uint64_t overflow() const { return signBit() - (hasInfinity ? uint64_t{1} << mantissaBits : 1); }

    uint64_t encode(double value) const {
        const uint64_t sign = std::signbit(value) ? signBit() : 0;
        if (std::isnan(value))
            return sign | overflow() | uint64_t{1} << (mantissaBits - 1);
        if (std::isinf(value) || value == 0)
            return sign | (value == 0 ? 0 : overflow());
        // A mantissa that rounds up to a power of two carries into the exponent by plain addition.
        const int exponent = std::max(std::ilogb(value), 1 - bias());
        const auto mantissa =
            static_cast<uint64_t>(std::nearbyint(std::ldexp(std::abs(value), mantissaBits - exponent)));
        return sign | std::min((static_cast<uint64_t>(exponent + bias() - 1) << mantissaBits) + mantissa, overflow());
    }

    double decode(uint64_t bits) const {
        const uint64_t magnitude = bits & (signBit() - 1);
        const int exponent = std::max(static_cast<int>(magnitude >> mantissaBits), 1);
        const uint64_t mantissa = magnitude - (static_cast<uint64_t>(exponent - 1) << mantissaBits);
        double value = std::ldexp(static_cast<double>(mantissa), exponent - bias() - mantissaBits);
        if (magnitude >= overflow())
            value = hasInfinity && magnitude == overflow() ? std::numeric_limits<double>::infinity()
                                                           : std::numeric_limits<double>::quiet_NaN();
        return (bits & signBit()) != 0 ? -value : value;
    }
};

SmallFloat formatOf(ScalarKind kind) {
    switch (kind) {
    case ScalarKind::BFloat16: return {8, 7, true};
    case ScalarKind::FloatE5M2: return {5, 2, true};
    case ScalarKind::FloatE4M3: return {4, 3, false};
    default: return {5, 10, true};
    }
}

Scalar wrap(uint64_t value, ScalarKind kind) {
    const unsigned unused = (64 - bitsOf(kind)) & 63;
    value <<= unused;
    return isSigned(kind) ? Scalar::ofInt(static_cast<int64_t>(value) >> unused) : Scalar::ofUint(value >> unused);
}

/// Rounds toward zero and saturates; a negative value goes to an unsigned kind through the signed one.
Scalar floatToInteger(double value, ScalarKind kind) {
    if (std::isnan(value))
        return {};
    const int valueBits = static_cast<int>(bitsOf(kind)) - (isSigned(kind) || value < 0 ? 1 : 0);
    if (std::abs(value) >= std::ldexp(1.0, valueBits)) {
        const uint64_t greatest = UINT64_MAX >> (64 - valueBits);
        return wrap(value < 0 ? ~greatest : greatest, kind);
    }
    return wrap(value < 0 ? static_cast<uint64_t>(static_cast<int64_t>(value)) : static_cast<uint64_t>(value), kind);
}

template <class T>
bool compare(Op op, T left, T right) {
    switch (op) {
    case Op::Equal: return left == right;
    case Op::NotEqual: return left != right;
    case Op::Less: return left < right;
    case Op::Greater: return left > right;
    case Op::LessEqual: return left <= right;
    default: return left >= right;
    }
}

double foldFloats(Op op, double left, double right) {
    switch (op) {
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Divide: return left / right;
    case Op::Modulo: return left - right * std::floor(left / right);
    case Op::Remainder: return std::fmod(left, right);
    default: return left * right;
    }
}

uint64_t divide(ScalarKind kind, Scalar left, Scalar right) {
    if (right.bits == 0) {
        const uint64_t greatest = UINT64_MAX >> (64 - bitsOf(kind) + (isSigned(kind) ? 1 : 0));
        return isSigned(kind) && left.asInt() < 0 ? ~greatest : greatest;
    }
    if (!isSigned(kind))
        return left.bits / right.bits;
    return right.asInt() == -1 ? 0 - left.bits : static_cast<uint64_t>(left.asInt() / right.asInt());
}

uint64_t remainder(Op op, ScalarKind kind, Scalar left, Scalar right) {
    if (right.bits == 0)
        return left.bits;
    if (!isSigned(kind))
        return left.bits % right.bits;
    const int64_t rest = right.asInt() == -1 ? 0 : left.asInt() % right.asInt();
    const bool takesDivisorSign = op == Op::Modulo && rest != 0 && (rest < 0) != (right.asInt() < 0);
    return static_cast<uint64_t>(takesDivisorSign ? rest + right.asInt() : rest);
}

uint64_t foldIntegers(Op op, ScalarKind kind, Scalar left, Scalar right) {
    const uint64_t shift = right.bits & (bitsOf(kind) > 32 ? 63 : 31);
    switch (op) {
    case Op::Add: return left.bits + right.bits;
    case Op::Subtract: return left.bits - right.bits;
    case Op::Divide: return divide(kind, left, right);
    case Op::Modulo:
    case Op::Remainder: return remainder(op, kind, left, right);
    case Op::ShiftLeft: return left.bits << shift;
    case Op::ShiftRight: return isSigned(kind) ? static_cast<uint64_t>(left.asInt() >> shift) : left.bits >> shift;
    case Op::BitAnd:
    case Op::LogicalAnd: return left.bits & right.bits;
    case Op::BitOr:
    case Op::LogicalOr: return left.bits | right.bits;
    case Op::BitXor:
    case Op::LogicalXor: return left.bits ^ right.bits;
    default: return left.bits * right.bits;
    }
}

} // namespace

uint64_t encode(Scalar value, ScalarKind kind) {
    if (bitsOf(kind) == 64)
        return value.bits;
    if (!isFloat(kind))
        return value.bits & UINT32_MAX; // SPIR-V extends narrow integers to the word by their sign
    if (bitsOf(kind) == 32)
        return std::bit_cast<uint32_t>(static_cast<float>(value.asFloat()));
    return formatOf(kind).encode(value.asFloat());
}

Scalar decode(uint64_t bits, ScalarKind kind) {
    if (bitsOf(kind) == 64)
        return {bits};
    if (!isFloat(kind))
        return kind == ScalarKind::Bool ? Scalar::ofBool(bits != 0) : wrap(bits, kind);
    if (bitsOf(kind) == 32)
        return Scalar::ofFloat(std::bit_cast<float>(static_cast<uint32_t>(bits)));
    return Scalar::ofFloat(formatOf(kind).decode(bits));
}

Scalar narrow(Scalar value, ScalarKind kind) { return decode(encode(value, kind), kind); }

Scalar foldConversion(Scalar value, ScalarKind from, ScalarKind to) {
    if (to == ScalarKind::Bool)
        return Scalar::ofBool(isFloat(from) ? value.asFloat() != 0 : value.bits != 0);
    if (!isFloat(to))
        return isFloat(from) ? floatToInteger(value.asFloat(), to) : wrap(value.bits, to);
    if (isFloat(from))
        return value;
    return Scalar::ofFloat(isSigned(from) ? static_cast<double>(value.asInt()) : static_cast<double>(value.bits));
}

Scalar foldUnary(Op op, ScalarKind kind, Scalar operand) {
    switch (op) {
    case Op::Negate: return isFloat(kind) ? Scalar::ofFloat(-operand.asFloat()) : wrap(0 - operand.bits, kind);
    case Op::LogicalNot: return Scalar::ofBool(!operand.asBool());
    case Op::BitNot: return wrap(~operand.bits, kind);
    default: return operand;
    }
}

Scalar foldBinary(Op op, ScalarKind kind, Scalar left, Scalar right) {
    if (isComparison(op)) {
        if (isFloat(kind))
            return Scalar::ofBool(compare(op, left.asFloat(), right.asFloat()));
        return Scalar::ofBool(isSigned(kind) ? compare(op, left.asInt(), right.asInt())
                                             : compare(op, left.bits, right.bits));
    }
    if (isFloat(kind))
        return Scalar::ofFloat(foldFloats(op, left.asFloat(), right.asFloat()));
    return wrap(foldIntegers(op, kind, left, right), kind);
}

} // namespace kiln::ir
