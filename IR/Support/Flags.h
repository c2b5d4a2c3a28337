#pragma once

#include <cstdint>
#include <initializer_list>

namespace kiln::ir {

/// A set of enumerators, which number its bits from 0.
template <class Enum, class Bits = uint32_t>
class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(Enum flag) : bits_(static_cast<Bits>(Bits{1} << static_cast<unsigned>(flag))) {}
    constexpr Flags(std::initializer_list<Enum> flags) {
        for (const Enum flag : flags)
            add(flag);
    }

    /// Whether any of `flags` is in the set.
    constexpr bool has(Flags flags) const { return (bits_ & flags.bits_) != 0; }
    constexpr bool hasAll(Flags flags) const { return (bits_ & flags.bits_) == flags.bits_; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr Bits bits() const { return bits_; }
    constexpr void add(Flags flags) { bits_ |= flags.bits_; }
    constexpr void remove(Flags flags) { bits_ &= static_cast<Bits>(~flags.bits_); }
    constexpr void set(Flags flags, bool value) { value ? add(flags) : remove(flags); }

    friend constexpr Flags operator|(Flags left, Flags right) { return fromBits(left.bits_ | right.bits_); }
    friend constexpr Flags operator&(Flags left, Flags right) { return fromBits(left.bits_ & right.bits_); }
    friend constexpr bool operator==(Flags, Flags) = default;

    static constexpr Flags fromBits(uint64_t bits) {
        Flags flags;
        flags.bits_ = static_cast<Bits>(bits);
        return flags;
    }

private:
    Bits bits_ = 0;
};

} // namespace kiln::ir
