#pragma once

#include "Batch/JobFile.h"
#include "Run/RunJob.h"

#include <span>
#include <string>
#include <vector>

namespace kiln::cli {

struct BatchEntry {
    Command command;
    // From its latest run:
    std::string label;
    int status = 0;
    double seconds = 0;
    std::vector<WatchedFile> filesTried;
};

std::vector<BatchEntry> entriesOf(std::vector<Command> commands);

/// Runs every entry, whatever becomes of the others, and prints their messages in order.
/// Returns the status of the first that failed, or 0.
int runBatch(std::span<BatchEntry* const> entries, unsigned threads);
int runBatch(std::span<BatchEntry> entries, unsigned threads);

} // namespace kiln::cli
