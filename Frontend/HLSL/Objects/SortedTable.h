// Constant tables that are written in any order and searched by name.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace kiln::front::hlsl {

/// Length first: most comparisons end without touching the text.
constexpr bool precedes(std::string_view left, std::string_view right) {
    return left.size() != right.size() ? left.size() < right.size() : left < right;
}

template <class Row, size_t Size>
constexpr std::array<Row, Size> sortedByName(const Row (&rows)[Size]) {
    auto table = std::to_array(rows);
    std::sort(table.begin(), table.end(), [](const Row& a, const Row& b) { return precedes(a.name, b.name); });
    return table;
}

template <class Row, size_t Size>
constexpr const Row* findRow(const std::array<Row, Size>& table, std::string_view name) {
    const auto found = std::lower_bound(table.begin(), table.end(), name,
                                        [](const Row& row, std::string_view key) { return precedes(row.name, key); });
    return found != table.end() && found->name == name ? &*found : nullptr;
}

template <class Row, size_t Size>
constexpr std::array<std::string_view, Size> namesOf(const std::array<Row, Size>& table) {
    std::array<std::string_view, Size> names;
    std::ranges::transform(table, names.begin(), &Row::name);
    return names;
}

} // namespace kiln::front::hlsl
