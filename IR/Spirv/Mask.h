// Operators for SPIR-V's bit masks, such as spv::ImageOperands.
#pragma once

#include <cstdint>

namespace kiln::spv {

template <class T>
inline constexpr bool isMask = false;

template <class T>
concept Mask = isMask<T>;

template <Mask T>
constexpr T operator|(T a, T b) {
    return T(std::uint32_t(a) | std::uint32_t(b));
}
template <Mask T>
constexpr T operator&(T a, T b) {
    return T(std::uint32_t(a) & std::uint32_t(b));
}
template <Mask T>
constexpr T operator~(T a) {
    return T(~std::uint32_t(a));
}
template <Mask T>
constexpr T& operator|=(T& a, T b) {
    return a = a | b;
}
template <Mask T>
constexpr T& operator&=(T& a, T b) {
    return a = a & b;
}

/// Whether `mask` has any of `bits`.
template <Mask T>
constexpr bool has(T mask, T bits) {
    return std::uint32_t(mask & bits) != 0;
}

} // namespace kiln::spv
