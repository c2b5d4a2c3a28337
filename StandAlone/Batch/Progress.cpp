#include "Batch/Progress.h"

#include "Run/Console.h"

#include <algorithm>
#include <charconv>
#include <functional>

namespace kiln::cli {
namespace {

constexpr size_t barWidth = 40;
constexpr size_t slowestShown = 5;

std::string milliseconds(double seconds) {
    char digits[32];
    const char* end = std::to_chars(digits, std::end(digits), seconds * 1000, std::chars_format::fixed, 1).ptr;
    return std::string(static_cast<const char*>(digits), end) + " ms";
}

} // namespace

Progress::Progress(size_t total) : isShown_(errorsGoToTerminal()), total_(total) {}

void Progress::advance() {
    if (!isShown_)
        return;
    const size_t filled = ++done_ * barWidth / total_;
    std::string bar = '[' + std::string(filled, '#') + std::string(barWidth - filled, '.') + "] " +
                      std::to_string(done_ * 100 / total_) + "% of " + std::to_string(total_);
    if (bar != bar_)
        printError('\r' + bar);
    bar_ = std::move(bar);
}

void Progress::erase() {
    if (!bar_.empty())
        printError('\r' + std::string(bar_.size(), ' ') + '\r');
    bar_.clear();
}

void Progress::finish(std::span<BatchEntry* const> entries, double seconds) {
    if (!isShown_)
        return;
    erase();
    const auto failed = std::ranges::count_if(entries, [](const BatchEntry* entry) { return entry->status != 0; });
    std::string summary = std::to_string(total_) + (total_ == 1 ? " job in " : " jobs in ") + milliseconds(seconds) +
                          (failed != 0 ? ", " + std::to_string(failed) + " failed" : "") + '\n';
    if (total_ > 1) {
        std::vector<BatchEntry*> slowest(std::min(slowestShown, total_));
        std::ranges::partial_sort_copy(entries, slowest, std::greater(), &BatchEntry::seconds, &BatchEntry::seconds);
        summary += "The slowest:\n";
        for (const BatchEntry* entry : slowest)
            summary += "  " + milliseconds(entry->seconds) + "  " + entry->label + '\n';
    }
    printError(summary);
}

} // namespace kiln::cli
