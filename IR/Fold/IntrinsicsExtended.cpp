// The instructions of GLSL.std.450.
#include "Fold/Intrinsics.h"

#include <cmath>
#include <numbers>

namespace kiln::ir {
namespace {

using Operands = std::span<const Components>;
using spv::Glsl;
using enum spv::Glsl;

double clamped(double value, double low, double high) { return std::min(std::max(value, low), high); }

std::optional<double> foldReal(Glsl instruction, double x, double y, double z) {
    switch (instruction) {
    case Round: return std::floor(x + 0.5);
    case RoundEven: return std::nearbyint(x);
    case Trunc: return std::trunc(x);
    case FAbs: return std::fabs(x);
    case FSign: return x > 0 ? 1.0 : x < 0 ? -1.0 : 0.0;
    case Floor: return std::floor(x);
    case Ceil: return std::ceil(x);
    case Fract: return x - std::floor(x);
    case Radians: return x * std::numbers::pi / 180;
    case Degrees: return x * 180 / std::numbers::pi;
    case Sin: return std::sin(x);
    case Cos: return std::cos(x);
    case Tan: return std::tan(x);
    case Asin: return std::asin(x);
    case Acos: return std::acos(x);
    case Atan: return std::atan(x);
    case Sinh: return std::sinh(x);
    case Cosh: return std::cosh(x);
    case Tanh: return std::tanh(x);
    case Asinh: return std::asinh(x);
    case Acosh: return std::acosh(x);
    case Atanh: return std::atanh(x);
    case Atan2: return std::atan2(x, y);
    case Pow: return std::pow(x, y);
    case Exp: return std::exp(x);
    case Log: return std::log(x);
    case Exp2: return std::exp2(x);
    case Log2: return std::log2(x);
    case Sqrt: return std::sqrt(x);
    case InverseSqrt: return 1 / std::sqrt(x);
    case FMin: return std::min(x, y);
    case FMax: return std::max(x, y);
    case FClamp: return clamped(x, y, z);
    case NMin: return std::fmin(x, y);
    case NMax: return std::fmax(x, y);
    case NClamp: return std::fmin(std::fmax(x, y), z);
    case FMix: return x * (1 - z) + y * z;
    case Step: return y < x ? 0.0 : 1.0;
    case SmoothStep: {
        const double t = clamped((z - x) / (y - x), 0, 1);
        return t * t * (3 - 2 * t);
    }
    case Fma: return std::fma(x, y, z);
    default: return std::nullopt;
    }
}

/// The instruction says how to read its operands, whatever their kind is.
std::optional<Scalar> foldInteger(Glsl instruction, Operands operands, size_t index) {
    const unsigned unused = 64 - bitsOf(operands[0].kind);
    const auto s = [&](size_t operand) { return int64_t(operands[operand][index].bits << unused) >> unused; };
    const auto u = [&](size_t operand) { return operands[operand][index].bits << unused >> unused; };
    const auto highest = [](uint64_t bits) { return Scalar::ofInt(int64_t(std::bit_width(bits)) - 1); };
    switch (instruction) {
    case SAbs: return Scalar::ofUint(s(0) < 0 ? 0 - uint64_t(s(0)) : u(0));
    case SSign: return Scalar::ofInt((s(0) > 0) - (s(0) < 0));
    case SMin: return Scalar::ofInt(std::min(s(0), s(1)));
    case SMax: return Scalar::ofInt(std::max(s(0), s(1)));
    case SClamp: return Scalar::ofInt(std::min(std::max(s(0), s(1)), s(2)));
    case UMin: return Scalar::ofUint(std::min(u(0), u(1)));
    case UMax: return Scalar::ofUint(std::max(u(0), u(1)));
    case UClamp: return Scalar::ofUint(std::min(std::max(u(0), u(1)), u(2)));
    case FindILsb: return Scalar::ofInt(u(0) == 0 ? -1 : std::countr_zero(u(0)));
    case FindUMsb: return highest(u(0));
    case FindSMsb: return highest(uint64_t(s(0) < 0 ? ~s(0) : s(0)));
    default: return std::nullopt;
    }
}

std::optional<Scalar> foldComponent(Glsl instruction, Operands operands, size_t index) {
    if (!isFloat(operands[0].kind))
        return foldInteger(instruction, operands, index);
    const auto real = [&](size_t operand) { return operand < operands.size() ? operands[operand].real(index) : 0.0; };
    if (instruction == Ldexp)
        return Scalar::ofFloat(std::ldexp(real(0), int(operands[1][index].asInt())));
    const std::optional<double> value = foldReal(instruction, real(0), real(1), real(2));
    return value ? std::optional(Scalar::ofFloat(*value)) : std::nullopt;
}

double dot(const Components& left, const Components& right) {
    double sum = 0;
    for (size_t index = 0; index < left.count; ++index)
        sum += left.real(index) * right.real(index);
    return sum;
}

/// Of the square matrix without the columns and rows whose bits are set in the masks.
double determinant(const Components& matrix, unsigned skippedColumns = 0, unsigned skippedRows = 0) {
    const auto column = unsigned(std::countr_one(skippedColumns));
    if (column == matrix.vectors)
        return 1;
    double sum = 0, sign = 1;
    for (unsigned row = 0; row < matrix.vectors; ++row) {
        if ((skippedRows >> row & 1) != 0)
            continue;
        sum += sign * matrix.real(column * matrix.vectors + row) *
               determinant(matrix, skippedColumns | 1U << column, skippedRows | 1U << row);
        sign = -sign;
    }
    return sum;
}

/// One component of the result of an instruction that looks at whole vectors or matrices.
std::optional<double> foldGeometric(Glsl instruction, Operands operands, size_t index) {
    const Components& x = operands[0];
    const Components& y = operands[operands.size() > 1];
    switch (instruction) {
    case Length: return std::sqrt(dot(x, x));
    case Normalize: return x.real(index) / std::sqrt(dot(x, x));
    case Distance: {
        Components difference = x;
        for (size_t each = 0; each < x.count; ++each)
            difference.values[each] = Scalar::ofFloat(x.real(each) - y.real(each));
        return std::sqrt(dot(difference, difference));
    }
    case Cross: {
        const size_t next = (index + 1) % 3, last = (index + 2) % 3;
        return x.real(next) * y.real(last) - x.real(last) * y.real(next);
    }
    case FaceForward: return dot(y, operands[2]) < 0 ? x.real(index) : -x.real(index);
    case Reflect: return x.real(index) - 2 * dot(x, y) * y.real(index);
    case Refract: {
        const double eta = operands[2].real(0), cosine = dot(x, y);
        const double k = 1 - eta * eta * (1 - cosine * cosine);
        return k < 0 ? 0 : eta * x.real(index) - (eta * cosine + std::sqrt(k)) * y.real(index);
    }
    case Determinant: return determinant(x);
    case MatrixInverse: {
        const size_t column = index / x.vectors, row = index % x.vectors;
        return ((column + row) % 2 != 0 ? -1 : 1) * determinant(x, 1U << row, 1U << column) / determinant(x);
    }
    default: return std::nullopt;
    }
}

/// An instruction pair that packs a vector into one scalar, the first component in the lowest bits.
struct PackedFields {
    Glsl pack;
    Glsl unpack;
    ScalarKind field;
};

constexpr PackedFields packings[] = {
    {PackSnorm4x8, UnpackSnorm4x8, ScalarKind::Int8},    {PackUnorm4x8, UnpackUnorm4x8, ScalarKind::Uint8},
    {PackSnorm2x16, UnpackSnorm2x16, ScalarKind::Int16}, {PackUnorm2x16, UnpackUnorm2x16, ScalarKind::Uint16},
    {PackHalf2x16, UnpackHalf2x16, ScalarKind::Float16},
};

void foldPacking(const PackedFields& packing, bool packs, const Components& operand, Components& result) {
    const ScalarKind field = packing.field;
    const unsigned width = bitsOf(field);
    const uint64_t mask = (uint64_t{1} << width) - 1;
    const auto scale = double(isSigned(field) ? mask >> 1 : mask);
    const double lowest = isSigned(field) ? -1 : 0;
    for (unsigned index = 0; index < 32 / width; ++index) {
        if (packs) {
            Scalar value = operand[index];
            if (!isFloat(field))
                value = Scalar::ofInt(std::lround(std::fmin(std::fmax(value.asFloat(), lowest), 1) * scale));
            result.values[0].bits |= (encode(value, field) & mask) << index * width;
        } else {
            const Scalar value = decode(operand[0].bits >> index * width & mask, field);
            result.values[index] =
                isFloat(field) ? value : Scalar::ofFloat(std::max(double(value.asInt()) / scale, lowest));
        }
    }
}

} // namespace

bool foldInstruction(Glsl instruction, Operands operands, Components& result) {
    if (instruction == PackDouble2x32 || instruction == UnpackDouble2x32)
        return foldInstruction(spv::Op::Bitcast, operands, result);
    result.values = {};
    for (const PackedFields& packing : packings) {
        if (instruction == packing.pack || instruction == packing.unpack) {
            foldPacking(packing, instruction == packing.pack, operands[0], result);
            return true;
        }
    }
    for (size_t index = 0; index < result.count; ++index) {
        if (const std::optional<double> real = foldGeometric(instruction, operands, index))
            result.values[index] = Scalar::ofFloat(*real);
        else if (const std::optional<Scalar> value = foldComponent(instruction, operands, index))
            result.values[index] = *value;
        else
            return false;
    }
    return true;
}

} // namespace kiln::ir
