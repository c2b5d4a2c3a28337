#pragma once

#include <string>
#include <vector>

namespace kiln::cli {

struct Command {
    std::string directory;
    std::vector<std::string> words; ///< The program's name first.
};

/// Reads a file in the form of compile_commands.json, and expands each "matrix" into its permutations.
/// Throws UsageError.
std::vector<Command> readJobFile(const std::string& path);

} // namespace kiln::cli
