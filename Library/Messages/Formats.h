#pragma once

#include <kiln/diagnostics.hpp>

#include <span>
#include <string>
#include <string_view>

namespace kiln {

constexpr std::string_view severityWord(Severity severity) {
    constexpr std::string_view words[] = {"note", "warning", "error"};
    return words[static_cast<size_t>(severity)];
}

constexpr bool isUtf8Continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

/// "file:line:column", without the parts that are not known; "kiln" for no place at all.
std::string spellLocation(const Location& location, bool withColumn);

std::string formatAsClang(std::span<const Diagnostic> diagnostics, bool color);
std::string formatAsSarif(std::span<const Diagnostic> diagnostics);

} // namespace kiln
