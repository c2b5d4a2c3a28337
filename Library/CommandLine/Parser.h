#pragma once

#include "CommandLine/Dialect.h"

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kiln::cli {

/// What flags said that is only understood once all of them are known.
struct Request {
    std::vector<Input> inputs;
    std::optional<Stage> stage;
    std::optional<Language> language;
    std::string entryPoint;
    std::optional<SpirvVersion> spirvVersion;

    bool preprocessOnly = false;
    size_t inputsBeforePreprocessFlag = 0;
    bool compileSeparately = false;
    bool wantsAssembly = false;
    bool wantsSpirv = false;
    bool quiet = false;
    std::string outputPath;
    OutputKind outputKind = OutputKind::Binary;
    std::string variableName;
    std::vector<Output> extraOutputs;

    bool dependenciesOnly = false;
    bool wantsDepfile = false;
    std::string depfile;
    std::string depfileTarget;
};

/// Reads one command line. Flags' actions get their operands from it, and write into its members.
class Parser {
public:
    /// `isStandIn`: the program runs under the name of the dialect's tool. Throws FlagError.
    Parser(const Dialect& chosen, bool isStandIn, std::vector<std::string> words, const CommandContext& context);
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;

    /// The current flag's first operand.
    const std::string& value() const { return value_; }
    /// Takes a further operand.
    const std::string& next();
    /// The word that next() would take; empty at the end.
    std::string_view peek(size_t ahead = 0) const;
    bool nextIsNumber(size_t ahead = 0) const;
    uint32_t number(std::string_view text) const;
    uint32_t nextNumber() { return number(next()); }
    /// Takes the next word if it names a stage.
    std::optional<Stage> optionalStage();

    template <class T>
    T choice(std::string_view word, std::initializer_list<std::pair<std::string_view, T>> choices) const {
        std::string expected;
        for (const auto& [name, meaning] : choices) {
            if (name == word)
                return meaning;
            expected.append(expected.empty() ? "one of " : ", ").append(name);
        }
        reject(word, expected);
    }
    /// Reports that an operand of the current flag is not what was `expected`.
    [[noreturn]] void reject(std::string_view operand, std::string_view expected) const;

    /// Reads a file that holds flags or their operands.
    std::string readFlagFile(const std::string& path);

    const Dialect& dialect;
    const bool standsIn;
    Job job;
    Options& options = job.options;
    Request request;
    RunOptions run;

private:
    void expandResponseFiles(std::vector<std::string> words, unsigned depth);
    bool isSlashFlag(const std::string& word) const;
    void applyFlag(const std::string& word);

    std::vector<std::string> words_;
    size_t position_ = 0;
    std::string_view flagName_;
    std::string value_;
};

/// Removes the first of the words in `names`, and returns it.
std::string_view takeName(std::string_view& names);
std::string lowerCase(std::string_view text);

} // namespace kiln::cli
