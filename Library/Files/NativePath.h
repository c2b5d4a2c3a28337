#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace kiln {

/// On Windows a path made from `char` would be read in the ANSI code page.
inline std::filesystem::path nativePath(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

inline std::string utf8Path(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace kiln
