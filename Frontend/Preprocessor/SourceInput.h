#pragma once

#include <kiln/options.hpp>

#include <span>
#include <string>
#include <string_view>

namespace kiln::front {

struct IncludeRequest {
    std::string_view name; ///< between the quotes or angle brackets, with '/' for each backslash
    bool isAngled = false;
    std::span<const std::string_view> includers; ///< the paths of the open files, the main file first
};

struct IncludedFile {
    bool found = false;
    std::string path;       ///< as diagnostics name it
    std::string identity;   ///< equal for every spelling of one file's path; `path` serves if this is empty
    std::string_view bytes; ///< valid until the next request
    std::string problem;    ///< if not found: what else there is to say, such as a file that differs in letter case
};

/// Finds included files. One name is requested only once from one includer.
class IncludeResolver {
public:
    virtual ~IncludeResolver() = default;
    virtual IncludedFile resolve(const IncludeRequest& request) = 0;
};

/// A main file, as it was read.
struct SourceInput {
    std::string_view path;
    std::string_view bytes;
    Stage stage = Stage::Vertex;
    IncludeResolver* includes = nullptr;
};

} // namespace kiln::front
