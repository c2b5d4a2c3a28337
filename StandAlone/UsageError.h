#pragma once

#include <string>

namespace kiln::cli {

/// A file that can't be read or written, or a job file that can't be obeyed. The exit status is then 1.
struct UsageError {
    std::string message;
};

} // namespace kiln::cli
