// The texts that a compilation reads. Kiln's layers never touch the file system: they ask an IncludeResolver.
#pragma once

#include <kiln/options.hpp>

#include <string_view>

namespace kiln {

struct Source {
    std::string_view name; ///< Shown in diagnostics; relative includes are looked up beside it.
    std::string_view text; ///< UTF-8, or UTF-16 with its byte-order mark.
    Stage stage = Stage::Vertex;
    Language language = Language::Glsl;
};

struct IncludeRequest {
    std::string_view name;     ///< As written between the quotes or angle brackets.
    std::string_view includer; ///< The name of the file that holds the directive.
    bool isAngled = false;
    unsigned depth = 1; ///< 1 for a directive in the main file.
};

/// The views stay valid until the compilation ends.
struct IncludeResult {
    bool found = false;
    std::string_view name;     ///< Shown in diagnostics and listed among the dependencies.
    std::string_view text;     ///< If not found: optionally, why, or a hint such as the name in another letter case.
    std::string_view identity; ///< Equal for all spellings of one file, for #pragma once. Empty means `name`.
};

class IncludeResolver {
public:
    virtual ~IncludeResolver() = default;
    virtual IncludeResult resolve(const IncludeRequest& request) = 0;
};

} // namespace kiln
