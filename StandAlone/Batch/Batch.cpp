#include "Batch/Batch.h"

#include "Batch/Progress.h"
#include "Run/Console.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <thread>

namespace kiln::cli {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

std::string labelOf(const Job& job) {
    if (job.steps.empty())
        return {};
    const Step& step = job.steps[0];
    const bool hasNamedOutput = !step.outputs.empty() && !step.outputs[0].path.empty();
    return step.inputs[0].path + (hasNamedOutput ? " -> " + step.outputs[0].path : "");
}

class BatchRunner {
public:
    explicit BatchRunner(std::span<BatchEntry* const> entries)
        : entries_(entries), reports_(entries.size()), progress_(entries.size()) {}

    void run(unsigned threads) {
        const Clock::time_point start = Clock::now();
        std::vector<std::thread> helpers;
        try {
            while (helpers.size() + 1 < std::min<size_t>(threads, entries_.size()))
                helpers.emplace_back([this] { work(); });
        } catch (const std::system_error&) {
            // The threads that did start share the work.
        }
        work();
        for (std::thread& helper : helpers)
            helper.join();
        progress_.finish(entries_, secondsSince(start));
    }

private:
    void work() {
        Compiler compiler;
        for (size_t index = next_++; index < entries_.size(); index = next_++) {
            BatchEntry& entry = *entries_[index];
            const Clock::time_point start = Clock::now();
            JobReport report = runCommand(entry, compiler);
            entry.seconds = secondsSince(start);
            entry.status = report.status;
            entry.filesTried = std::move(report.filesTried);
            if (report.status != 0)
                report.standardError +=
                    "kiln: job " + (entry.label.empty() ? std::to_string(index + 1) : entry.label) + " failed\n";
            publish(index, std::move(report));
        }
    }

    JobReport runCommand(BatchEntry& entry, Compiler& compiler) {
        const auto [job, run, error] = parseCommandLine(entry.command.words, {entry.command.directory, color_});
        if (!error.empty() || !run.batchFile.empty())
            return {1, {}, "kiln: error: " + (error.empty() ? "a job can't start a batch of its own" : error) + '\n'};
        entry.label = labelOf(job);
        JobReport report = runJob(job, compiler, files_);
        for (const std::string& name : job.flagFiles) {
            const std::string path = joinPath(job.directory, name);
            report.filesTried.push_back({path, stampOf(path)});
        }
        return report;
    }

    /// Prints the reports that no unfinished job comes before, so that the log does not depend on timing.
    void publish(size_t index, JobReport report) {
        const std::scoped_lock lock(mutex_);
        reports_[index] = std::move(report);
        for (; printed_ < reports_.size() && reports_[printed_]; reports_[printed_++].reset()) {
            const JobReport& ready = *reports_[printed_];
            if (!ready.standardOutput.empty() || !ready.standardError.empty())
                progress_.erase();
            if (!printOutput(ready.standardOutput))
                entries_[printed_]->status = 1;
            printError(ready.standardError);
        }
        progress_.advance();
    }

    std::span<BatchEntry* const> entries_;
    FileCache files_;
    const bool color_ = wantsColor();
    std::atomic<size_t> next_ = 0;

    std::mutex mutex_; ///< Guards the members below.
    std::vector<std::optional<JobReport>> reports_;
    size_t printed_ = 0;
    Progress progress_;
};

} // namespace

std::vector<BatchEntry> entriesOf(std::vector<Command> commands) {
    std::vector<BatchEntry> entries;
    entries.reserve(commands.size());
    for (Command& command : commands)
        entries.push_back({std::move(command)});
    return entries;
}

int runBatch(std::span<BatchEntry* const> entries, unsigned threads) {
    BatchRunner(entries).run(threads != 0 ? threads : std::thread::hardware_concurrency());
    const auto failed = std::ranges::find_if(entries, [](const BatchEntry* entry) { return entry->status != 0; });
    return failed == entries.end() ? 0 : (*failed)->status;
}

int runBatch(std::span<BatchEntry> entries, unsigned threads) {
    std::vector<BatchEntry*> all(entries.size());
    std::ranges::transform(entries, all.begin(), [](BatchEntry& entry) { return &entry; });
    return runBatch(all, threads);
}

} // namespace kiln::cli
