// For functions that C code calls.
#pragma once

#include <exception>
#include <string_view>
#include <type_traits>

namespace kiln {

/// The result of `work`, or zero, false or null if it throws, as it does when memory runs out.
template <class Work>
std::invoke_result_t<Work> noThrow(Work work) noexcept {
    try {
        return work();
    } catch (const std::exception&) {
        return std::invoke_result_t<Work>();
    }
}

inline std::string_view viewOf(const char* text) { return text ? text : ""; }

} // namespace kiln
