// What one command line asks for, whichever dialect it was written in.
#pragma once

#include <kiln/diagnostics.hpp>
#include <kiln/options.hpp>

#include <optional>
#include <string>
#include <vector>

namespace kiln::cli {

struct Dialect;

/// A command line or job file that can't be obeyed. The program prints the message and exits with status 1.
struct UsageError {
    std::string message;
};

/// As an input, standard input; as an output, standard output.
inline constexpr std::string_view standardStream = "-";

struct Input {
    std::string path;
    std::optional<Stage> stage;
    Language language = Language::Glsl;
    bool isAssembly = false;
    bool stagePragmaWins = false; ///< Over `stage`, which then came from the file's name.
    std::string entryPoint;       ///< Replaces the options' own, if not empty.
};

enum class OutputKind : uint8_t {
    Binary,
    CHeader,       ///< Defines an array of words.
    StaticCHeader, ///< The same with internal linkage, so that several C files can include it.
    ByteCHeader,   ///< Defines an array of bytes, as DXC's does.
    CInitializer,  ///< {words}
    Numbers,       ///< The words alone, with commas.
    Assembly,
    Listing,
    Reflection,
    Preprocessed,
};

struct Output {
    OutputKind kind = OutputKind::Binary;
    std::string path;         ///< Empty for "<stage>.spv".
    std::string variableName; ///< Of a C header.
};

/// One call of the compiler, and what is written after it.
struct Step {
    std::vector<Input> inputs;
    bool preprocessOnly = false;
    std::vector<Output> outputs;
    std::string depfile;
    std::string depfileTarget; ///< Already escaped. Empty for the files among the outputs.
};

struct MessageOptions {
    DiagnosticStyle style;
    bool silent = false;
    bool absolutePaths = false;
    bool echoFileNames = false;
    bool toStandardOutput = false;
};

struct Job {
    const Dialect* dialect = nullptr;
    std::string directory; ///< Relative paths start here; empty for the working directory.
    Options options;
    MessageOptions messages;
    std::vector<Step> steps;
    std::string answer;                 ///< Text that a flag such as --help asked for.
    std::vector<std::string> warnings;  ///< About the command line.
    std::vector<std::string> flagFiles; ///< The response files and limit files that were read.
};

/// How the program runs its jobs.
struct RunOptions {
    std::string batchFile;
    unsigned threads = 0; ///< 0 for one on each core.
    bool watch = false;
};

} // namespace kiln::cli
