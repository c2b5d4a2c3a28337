#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>
#include <functional>

namespace kiln::ir {

/// Folds `value` into a running hash.
constexpr size_t hashCombine(size_t seed, uint64_t value) {
    const uint64_t mixed = (seed ^ value) * 0x9E3779B97F4A7C15U;
    return static_cast<size_t>(mixed ^ (mixed >> 32));
}

/// std::hash is the identity for pointers and integers, whose low bits would collide in a power-of-two table.
template <class Key>
struct Hash {
    size_t operator()(const Key& key) const { return hashCombine(0, std::hash<Key>{}(key)); }
};

/// Iteration order depends on addresses, so it must never reach an output.
template <class Key, class Value, class Hasher = Hash<Key>, class Equal = std::equal_to<Key>>
using HashMap = tsl::robin_map<Key, Value, Hasher, Equal>;
template <class Key, class Hasher = Hash<Key>, class Equal = std::equal_to<Key>>
using HashSet = tsl::robin_set<Key, Hasher, Equal>;

} // namespace kiln::ir
