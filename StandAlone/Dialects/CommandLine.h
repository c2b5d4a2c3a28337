#pragma once

#include "Job.h"

#include <string>
#include <utility>
#include <vector>

namespace kiln::cli {

/// `words` starts with the program's name, which picks the dialect unless --driver= does. Throws UsageError.
std::pair<Job, RunOptions> parseCommandLine(std::vector<std::string> words, std::string directory, bool color);

} // namespace kiln::cli
