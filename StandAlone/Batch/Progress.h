#pragma once

#include "Batch/Batch.h"

#include <span>
#include <string>

namespace kiln::cli {

/// A batch's progress bar and summary. Prints nothing unless standard error is a terminal.
class Progress {
public:
    explicit Progress(size_t total);

    /// Counts one finished job.
    void advance();
    /// Makes room for a message.
    void erase();
    void finish(std::span<BatchEntry* const> entries, double seconds);

private:
    bool isShown_;
    size_t total_;
    size_t done_ = 0;
    std::string bar_; ///< What is on the screen.
};

} // namespace kiln::cli
