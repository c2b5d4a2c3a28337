#pragma once

#include "Batch/JobFile.h"
#include <kiln/cli.hpp>

namespace kiln::cli {

/// Runs the batch, or else `ownCommand`, and then again whichever jobs a changed file affects, until it is killed.
[[noreturn]] void watch(const RunOptions& run, const Command& ownCommand);

} // namespace kiln::cli
