#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kiln::cli {

/// A path as both Make and Ninja read it in a rule.
std::string escapeForMake(std::string_view path);

/// `targets` is already escaped.
std::string makeRule(std::string_view targets, std::span<const std::string> prerequisites);

} // namespace kiln::cli
