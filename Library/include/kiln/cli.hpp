// The command lines of glslang, glslc and DXC as data: what one asks for, whichever dialect it was written in.
#pragma once

#include <kiln/diagnostics.hpp>
#include <kiln/export.h>
#include <kiln/kiln.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::cli {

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
    std::string depfileTarget;    ///< Empty for the first output's files.
    bool isTargetEscaped = false; ///< -MT gives Make's syntax, not a file's name.
};

struct MessageOptions {
    DiagnosticStyle style;
    bool silent = false;
    bool absolutePaths = false;
    bool echoFileNames = false;
    bool toStandardOutput = false;
    std::string file; ///< If not empty, they go there.
};

struct Job {
    std::string directory; ///< Relative paths start here; empty for the working directory.
    Options options;
    MessageOptions messages;
    std::vector<Step> steps;
    std::string answer;                 ///< Text that a flag such as --help asked for.
    std::vector<std::string> warnings;  ///< About the command line.
    std::vector<std::string> flagFiles; ///< The response files and limit files that were read.
    std::string_view currentFolder;     ///< See FileIncluder.
    int compileErrorStatus = 1;
    int linkErrorStatus = 1;
};

/// How the program runs its jobs.
struct RunOptions {
    std::string batchFile;
    unsigned threads = 0; ///< 0 for one on each core.
    bool watch = false;
};

struct CommandContext {
    std::string directory; ///< Where relative paths start.
    bool color = false;    ///< What --color=auto means.
    std::string output;    ///< If not empty, acts as an -o before the first flag.
};

struct CommandLine {
    Job job;
    RunOptions run;
    std::string error; ///< If not empty, why the words can't be obeyed.
};

/// `words` starts with the program's name, which picks the dialect unless --driver= does. Response files and limit
/// files are read; sources are not.
KILN_API CommandLine parseCommandLine(std::vector<std::string> words, const CommandContext& context = {});

/// Splits at white space outside quotes, as in a response file. A line that starts with '#' is a comment.
KILN_API std::vector<std::string> splitWords(std::string_view text);

/// Compiles, preprocesses or assembles a step's inputs, of which `texts` has the bytes. Writes no file.
KILN_API Result compileStep(Compiler& compiler, const Options& options, const Step& step,
                            std::span<const std::string_view> texts, IncludeResolver* includes = nullptr);

/// The name that messages give an input.
inline std::string_view nameOf(const Input& input) {
    return input.path == standardStream ? "stdin" : std::string_view(input.path);
}

} // namespace kiln::cli
