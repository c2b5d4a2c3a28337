#pragma once

#include "Source/SourceLoc.h"
#include "Support/Name.h"

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln {
struct Options;
enum class Language : uint8_t;
} // namespace kiln

namespace kiln::ir {

struct Type;

enum class Severity : uint8_t { Note, Warning, Error };

/// Declared with the macros below, beside the code that reports it. Each `{}` in `format` takes the next argument.
struct DiagnosticKind {
    Severity severity;
    const char* name; ///< unique in the project; tests and SARIF refer to it
    const char* format;
    const char* flag = ""; ///< a warning's name in -W<flag> and -Wno-<flag>
    /// A warning that glslang and DXC don't give. -Werror alone leaves it a warning, so that their builds stay green.
    bool isAdvice = false;
};

#define KILN_ERROR(name, format)                                                                                       \
    constexpr ::kiln::ir::DiagnosticKind name { ::kiln::ir::Severity::Error, #name, format }
#define KILN_NOTE(name, format)                                                                                        \
    constexpr ::kiln::ir::DiagnosticKind name { ::kiln::ir::Severity::Note, #name, format }
#define KILN_WARNING(name, flag, format)                                                                               \
    constexpr ::kiln::ir::DiagnosticKind name { ::kiln::ir::Severity::Warning, #name, format, flag }
#define KILN_ADVICE(name, flag, format)                                                                                \
    constexpr ::kiln::ir::DiagnosticKind name { ::kiln::ir::Severity::Warning, #name, format, flag, true }

/// Text, a name, an integer or a type, which is printed as the source language spells it.
struct DiagnosticArgument {
    DiagnosticArgument(std::string_view value) : text(value) {}
    DiagnosticArgument(const std::string& value) : text(value) {}
    DiagnosticArgument(const char* value) : text(value) {}
    DiagnosticArgument(Name value) : text(value.text()) {}
    DiagnosticArgument(const Type* value) : type(value) {}
    template <std::integral T>
    DiagnosticArgument(T value) : number(static_cast<int64_t>(value)), isNumber(true) {}

    std::string_view text;
    const Type* type = nullptr;
    int64_t number = 0;
    bool isNumber = false;
};

struct Diagnostic {
    const DiagnosticKind* kind;
    Severity severity; ///< after -Werror
    SourceLoc loc;
    SourceRange range; ///< underlined, if set
    std::string message;
};

/// Thrown, after its error is reported, to end a compilation that can't go on. The library catches it.
struct CompilationAborted {};

/// Collects diagnostics in order. A note belongs to the error or warning before it, and is dropped with it.
class Diagnostics {
public:
    /// Something being done on the user's behalf, such as instantiating a template; noted under each diagnostic.
    struct Activity {
        const DiagnosticKind* note;
        SourceLoc loc;
        Name subject;
    };

    explicit Diagnostics(const Options& options) : options_(options) {}

    /// Says nothing about an argument of the error type, whose mistake is already reported.
    /// Throws CompilationAborted at the error limit.
    template <class... Arguments>
    Diagnostics& report(const DiagnosticKind& kind, SourceLoc loc, const Arguments&... arguments) {
        return add(kind, kind.severity, loc, {DiagnosticArgument(arguments)...});
    }
    /// For errors that a dialect or a flag relaxes into warnings, and the reverse.
    template <class... Arguments>
    Diagnostics& reportAs(Severity severity, const DiagnosticKind& kind, SourceLoc loc, const Arguments&... arguments) {
        return add(kind, severity, loc, {DiagnosticArgument(arguments)...});
    }
    template <class... Arguments>
    [[noreturn]] void fatal(const DiagnosticKind& kind, SourceLoc loc, const Arguments&... arguments) {
        trap = nullptr;
        report(kind, loc, arguments...);
        throw CompilationAborted{};
    }
    /// Underlines `range` in the diagnostic just reported.
    Diagnostics& underline(SourceRange range);

    /// Whether a warning would be shown, so that its analysis can be skipped.
    bool isEnabled(const DiagnosticKind& warning) const;
    /// Stops or resumes showing the warnings of one flag, as a pragma asks.
    void setIgnored(std::string_view flag, bool ignored);

    bool hasErrors() const { return errorCount_ != 0; }
    unsigned errorCount() const { return errorCount_; }
    std::span<const Diagnostic> all() const { return diagnostics_; }

    std::vector<Activity> activities; ///< outermost first
    /// While set, nothing is recorded and errors only count here: for trying whether a template's substitution fails.
    unsigned* trap = nullptr;
    Language language{}; ///< how types are spelled

private:
    Diagnostics& add(const DiagnosticKind& kind, Severity severity, SourceLoc loc,
                     std::initializer_list<DiagnosticArgument> arguments);
    Severity severityOfWarning(const DiagnosticKind& kind) const;
    bool repeats(const Diagnostic& diagnostic) const;
    std::string format(const char* pattern, std::span<const DiagnosticArgument> arguments) const;

    const Options& options_;
    std::vector<Diagnostic> diagnostics_;
    std::vector<std::string> ignoredFlags_;
    unsigned errorCount_ = 0;
    size_t lastReported_ = 0;
    bool droppedLast_ = false;
};

} // namespace kiln::ir
