// The texts that a compilation reads. Kiln's layers never touch the file system: they ask an IncludeResolver.
#pragma once

#include <kiln/options.hpp>

#include <span>
#include <string>
#include <string_view>

namespace kiln {

struct Source {
    std::string_view path;  ///< Shown in diagnostics; relative includes are looked up beside it.
    std::string_view bytes; ///< UTF-8, or UTF-16 with its byte-order mark.
    Stage stage = Stage::Vertex;
    Language language = Language::Glsl;
};

struct IncludeRequest {
    std::string_view name; ///< Between the quotes or angle brackets, with '/' for each backslash.
    bool isAngled = false;
    std::span<const std::string_view> includers; ///< The paths of the open files, the main file first.
};

struct IncludedFile {
    bool found = false;
    std::string path;       ///< As diagnostics and dependencies name it.
    std::string identity;   ///< Equal for every spelling of one file's path; `path` serves if this is empty.
    std::string_view bytes; ///< Valid until the next request.
    std::string problem;    ///< If not found: what else there is to say, such as a file that differs in letter case.
};

/// Finds included files. One name is requested only once from one includer.
class IncludeResolver {
public:
    virtual ~IncludeResolver() = default;
    virtual IncludedFile resolve(const IncludeRequest& request) = 0;
};

} // namespace kiln
