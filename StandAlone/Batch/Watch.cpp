// Polling, rather than each platform's notifications, also sees editors that save by renaming, and network drives.
#include "Batch/Watch.h"

#include "Batch/Batch.h"
#include "Run/Console.h"
#include "UsageError.h"

#include <algorithm>
#include <chrono>
#include <thread>
#include <unordered_map>

namespace kiln::cli {
namespace {

constexpr std::chrono::milliseconds pollInterval(100);

std::vector<BatchEntry*> affectedEntries(std::span<BatchEntry> entries) {
    std::unordered_map<std::string_view, FileStamp> stamps;
    const auto hasChanged = [&](const WatchedFile& file) {
        const auto [known, isNew] = stamps.try_emplace(file.path);
        if (isNew)
            known->second = stampOf(file.path);
        return known->second != file.stamp;
    };
    std::vector<BatchEntry*> affected;
    for (BatchEntry& entry : entries) {
        if (std::ranges::any_of(entry.filesTried, hasChanged))
            affected.push_back(&entry);
    }
    return affected;
}

void announceRound(size_t jobCount) {
    printError("kiln: ran " + std::to_string(jobCount) + (jobCount == 1 ? " job" : " jobs") +
               "; watching for changes\n");
}

} // namespace

void watch(const RunOptions& run, const Command& ownCommand) {
    for (bool isFirstRound = true;; isFirstRound = false) {
        const FileStamp jobFileStamp = stampOf(run.batchFile);
        std::vector<BatchEntry> entries;
        try {
            entries = entriesOf(run.batchFile.empty() ? std::vector{ownCommand} : readJobFile(run.batchFile));
        } catch (const UsageError& error) {
            if (isFirstRound)
                throw;
            printUsageError(error.message);
        }
        runBatch(entries, run.threads);
        announceRound(entries.size());

        while (stampOf(run.batchFile) == jobFileStamp) {
            std::this_thread::sleep_for(pollInterval);
            if (const std::vector<BatchEntry*> affected = affectedEntries(entries); !affected.empty()) {
                runBatch(affected, run.threads);
                announceRound(affected.size());
            }
        }
    }
}

} // namespace kiln::cli
