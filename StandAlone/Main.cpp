#include "Batch/Batch.h"
#include "Batch/Watch.h"
#include "Run/Console.h"
#include "Run/RunJob.h"
#include "UsageError.h"

#include <kiln/cli.hpp>

#include <cstdlib>

namespace kiln::cli {
namespace {

/// Exits from within, so that the compiler's memory is not freed piece by piece just before the process ends.
[[noreturn]] void runAndExit(const Job& job) {
    Compiler compiler;
    FileCache files;
    const JobReport report = runJob(job, compiler, files);
    const bool isPrinted = printOutput(report.standardOutput);
    printError(report.standardError);
    if (!isPrinted)
        throw UsageError{"can't write to standard output"};
    std::exit(report.status);
}

int runProgram(const std::vector<std::string>& words) {
    const auto [job, run, error] = parseCommandLine(words, {.color = wantsColor()});
    if (!error.empty())
        throw UsageError{error};
    if (run.watch)
        watch(run, {{}, words});
    if (run.batchFile.empty())
        runAndExit(job);
    std::vector<BatchEntry> entries = entriesOf(readJobFile(run.batchFile));
    return runBatch(entries, run.threads);
}

} // namespace
} // namespace kiln::cli

int main(int argc, char** argv) {
    using namespace kiln::cli;
    try {
        return runProgram(openConsole(argc, argv));
    } catch (const UsageError& error) {
        printUsageError(error.message);
    } catch (const std::exception& error) {
        printUsageError(error.what());
    }
    return 1;
}
