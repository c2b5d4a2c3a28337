#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kiln::fuzz {

/// Changes a few of a shader's tokens or lines for others of their kind. Unlike changed bytes, that often leaves a
/// program that parses, and so reaches the checkers and the back end.
std::string mutateTokens(std::string_view source, uint32_t seed);

} // namespace kiln::fuzz
