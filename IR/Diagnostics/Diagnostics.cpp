#include "Diagnostics/Diagnostics.h"

#include "Types/TypeSpelling.h"

#include <kiln/options.hpp>

#include <algorithm>

namespace kiln::ir {
namespace {

KILN_NOTE(TooManyErrors, "stopping after {} errors");

// Bounds the time and memory that garbage can cost when errors are unlimited.
constexpr size_t mostDiagnostics = 10000;
constexpr size_t mostActivityNotes = 8;

bool lists(const std::vector<std::string>& flags, std::string_view flag) {
    return std::find(flags.begin(), flags.end(), flag) != flags.end();
}

} // namespace

bool Diagnostics::isEnabled(const DiagnosticKind& warning) const {
    const WarningOptions& warnings = options_.warnings;
    if (warnings.suppress || lists(ignoredFlags_, warning.flag))
        return false;
    return !lists(warnings.disabled, warning.flag) &&
           (!lists(warnings.disabled, "everything") || lists(warnings.enabled, warning.flag));
}

void Diagnostics::setIgnored(std::string_view flag, bool ignored) {
    std::erase(ignoredFlags_, flag);
    if (ignored)
        ignoredFlags_.emplace_back(flag);
}

Severity Diagnostics::severityOfWarning(const DiagnosticKind& kind) const {
    const WarningOptions& warnings = options_.warnings;
    const bool followsWerror = !kind.isAdvice || lists(warnings.enabled, kind.flag);
    return (warnings.asErrors && followsWerror) || lists(warnings.errors, kind.flag) ? Severity::Error
                                                                                     : Severity::Warning;
}

// Checking a template or a macro argument twice must not say the same thing twice.
bool Diagnostics::repeats(const Diagnostic& diagnostic) const {
    const auto recent = all().last(std::min<size_t>(diagnostics_.size(), 32));
    return std::any_of(recent.begin(), recent.end(), [&](const Diagnostic& earlier) {
        return earlier.kind == diagnostic.kind && earlier.loc == diagnostic.loc &&
               earlier.message == diagnostic.message;
    });
}

std::string Diagnostics::format(const char* pattern, std::span<const DiagnosticArgument> arguments) const {
    std::string message;
    std::string_view rest = pattern;
    for (const DiagnosticArgument& argument : arguments) {
        const size_t hole = rest.find("{}");
        if (hole == std::string_view::npos)
            break;
        message += rest.substr(0, hole);
        if (argument.type)
            message += spell(argument.type, language);
        else if (argument.isNumber)
            message += std::to_string(argument.number);
        else
            message += argument.text;
        rest.remove_prefix(hole + 2);
    }
    return message += rest;
}

Diagnostics& Diagnostics::add(const DiagnosticKind& kind, Severity severity, SourceLoc loc,
                              std::initializer_list<DiagnosticArgument> arguments) {
    if (severity == Severity::Note) {
        if (!droppedLast_)
            diagnostics_.push_back({&kind, severity, loc, {}, format(kind.format, arguments)});
        return *this;
    }
    droppedLast_ = true;
    if (trap) {
        *trap += severity == Severity::Error ? 1 : 0;
        return *this;
    }
    const auto isPoisoned = [](const DiagnosticArgument& argument) {
        return argument.type && argument.type->isError();
    };
    if (hasErrors() && std::any_of(arguments.begin(), arguments.end(), isPoisoned))
        return *this;
    if (severity == Severity::Warning) {
        if (!isEnabled(kind))
            return *this;
        severity = severityOfWarning(kind);
    }
    const bool isFull = diagnostics_.size() >= mostDiagnostics;
    Diagnostic diagnostic{&kind, severity, loc, {}, format(kind.format, arguments)};
    if (repeats(diagnostic) || (isFull && severity == Severity::Warning))
        return *this;
    if (severity == Severity::Error && hasErrors() && (isFull || errorCount_ == options_.warnings.errorLimit)) {
        diagnostics_.push_back(
            {&TooManyErrors, Severity::Note, loc, {}, format(TooManyErrors.format, {{errorCount_}})});
        throw CompilationAborted{};
    }
    errorCount_ += severity == Severity::Error ? 1 : 0;
    droppedLast_ = false;
    lastReported_ = diagnostics_.size();
    diagnostics_.push_back(std::move(diagnostic));
    for (size_t shown = 0; shown < std::min(activities.size(), mostActivityNotes); ++shown) {
        const Activity& activity = activities[activities.size() - 1 - shown];
        report(*activity.note, activity.loc, activity.subject);
    }
    return *this;
}

Diagnostics& Diagnostics::underline(SourceRange range) {
    if (!droppedLast_ && !diagnostics_.empty())
        diagnostics_[lastReported_].range = range;
    return *this;
}

} // namespace kiln::ir
