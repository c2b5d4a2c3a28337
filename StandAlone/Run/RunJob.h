#pragma once

#include <kiln/cli.hpp>

#include <kiln/files.hpp>
#include <kiln/kiln.hpp>

#include <string>
#include <vector>

namespace kiln::cli {

struct WatchedFile {
    std::string path;
    FileStamp stamp;
};

/// What a job has to say. It is printed by the caller, so that the messages of parallel jobs stay apart.
struct JobReport {
    int status = 0;
    std::string standardOutput;
    std::string standardError;
    std::vector<WatchedFile> filesTried; ///< Missing ones too: creating one can change the result.
};

/// Compiles and writes the output files.
JobReport runJob(const Job& job, Compiler& compiler, FileCache& files);

} // namespace kiln::cli
