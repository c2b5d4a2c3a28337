// A command-line dialect is a table of flags, which fill a Request, and a function that plans a Job from that.
#pragma once

#include <kiln/cli.hpp>

#include <span>
#include <string>
#include <string_view>

namespace kiln::cli {

class Parser;

/// Thrown for a command line that can't be obeyed, and caught by parseCommandLine.
struct FlagError {
    std::string message;
};

enum class Form : uint8_t {
    Plain,            ///< -x
    Separate,         ///< -x value; a flag with two dashes also takes --x=value
    Joined,           ///< -xvalue
    JoinedOrSeparate, ///< either
};

struct Flag {
    std::string_view names; ///< Separated by spaces.
    Form form;
    std::string_view operands; ///< For the help text.
    std::string_view help;
    void (*apply)(Parser&); ///< Null for a flag that is refused; `help` is then the reason.
};

/// For flags that ask for nothing that Kiln does not do anyway.
inline void noEffect(Parser&) {}

struct Dialect {
    std::string_view name;
    std::span<const Flag> flags;
    Options (*defaults)();
    void (*addInput)(Parser&, std::string_view path);
    /// Checks the flags against each other and makes the job's steps.
    void (*plan)(Parser&);
    std::string_view examples;        ///< The start of --help.
    std::string_view currentFolder{}; ///< See FileIncluder.
    bool longFlagsIgnoreCase = false;
    bool slashStartsFlags = false;
    int compileErrorStatus = 1;
    int linkErrorStatus = 1;
};

extern const Dialect glslangDialect;
extern const Dialect glslcDialect;
extern const Dialect dxcDialect;

/// Kiln's own flags, which every dialect has.
std::span<const Flag> commonFlags();

} // namespace kiln::cli
