#include "CommandLine/Parser.h"

#include <kiln/dialects.hpp>
#include <kiln/files.hpp>

#include <algorithm>
#include <charconv>
#include <numeric>

namespace kiln::cli {
namespace {

constexpr unsigned maxResponseFileDepth = 16;

struct Match {
    const Flag* flag = nullptr;
    std::string_view name;
    std::optional<std::string_view> joinedValue;
};

template <class Visit>
void forEachName(const Dialect& dialect, Visit visit) {
    for (const std::span<const Flag> table : {dialect.flags, commonFlags()}) {
        for (const Flag& flag : table) {
            for (std::string_view names = flag.names; !names.empty();)
                visit(flag, takeName(names));
        }
    }
}

/// The flag with the longest name that fits `word`; of equals, the first.
Match findFlag(const Dialect& dialect, std::string_view word) {
    const std::string folded =
        dialect.longFlagsIgnoreCase && word.starts_with("--") ? lowerCase(word) : std::string(word);
    Match best;
    forEachName(dialect, [&](const Flag& flag, std::string_view name) {
        if (name.size() <= best.name.size() || !folded.starts_with(name))
            return;
        const std::string_view rest = word.substr(name.size());
        if (rest.empty() && (flag.form != Form::Joined || name.ends_with('=')))
            best = {&flag, name, flag.form == Form::Joined ? std::optional(rest) : std::nullopt};
        else if (flag.form == Form::Separate && rest.starts_with('='))
            best = {&flag, name, rest.substr(1)};
        else if (!rest.empty() && (flag.form == Form::Joined || flag.form == Form::JoinedOrSeparate))
            best = {&flag, name, rest};
    });
    return best;
}

size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char c : from) {
        size_t diagonal = row[0]++;
        for (size_t i = 0; i < to.size(); ++i)
            diagonal = std::exchange(row[i + 1], std::min({row[i] + 1, row[i + 1] + 1, diagonal + (c != to[i])}));
    }
    return row.back();
}

std::string describeUnknownFlag(const Dialect& dialect, std::string_view word) {
    const std::string message = "unknown flag '" + std::string(word) + "'";
    const std::string_view typed = word.substr(0, word.find('='));
    std::string_view nearest;
    size_t nearestDistance = std::min<size_t>(typed.size() / 3, 3) + 1;
    forEachName(dialect, [&](const Flag&, std::string_view name) {
        const size_t distance = editDistance(typed, name.substr(0, name.find('=')));
        if (distance < nearestDistance) {
            nearest = name;
            nearestDistance = distance;
        }
    });
    for (const Dialect* other : {&glslangDialect, &glslcDialect, &dxcDialect}) {
        const Match match = findFlag(*other, word);
        if (match.name.size() > 2 && nearestDistance > 1)
            return message + "; it belongs to --driver=" + std::string(other->name);
    }
    return nearest.empty() ? message : message + "; did you mean '" + std::string(nearest) + "'?";
}

std::optional<uint32_t> parseNumber(std::string_view text) {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace

std::string_view takeName(std::string_view& names) {
    const std::string_view name = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    return name;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
    return lower;
}

std::vector<std::string> splitWords(std::string_view text) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
        const char c = text[i];
        if (!quote && (c == ' ' || c == '\t' || c == '\r' || c == '\n')) {
            inWord = false;
        } else if (c == '#' && !inWord && (words.empty() || text[i - 1] == '\n')) {
            i = std::min(text.find('\n', i), text.size());
        } else {
            if (!std::exchange(inWord, true))
                words.emplace_back();
            // A backslash escapes only a quote, so that Windows paths need no doubling.
            if (c == '\\' && text.substr(i + 1).starts_with('"'))
                words.back() += text[++i];
            else if (quote ? c == quote : c == '"' || c == '\'')
                quote = quote ? '\0' : c;
            else
                words.back() += c;
        }
    }
    return words;
}

Parser::Parser(const Dialect& chosen, bool isStandIn, std::vector<std::string> words, const CommandContext& context)
    : dialect(chosen),
      standsIn(isStandIn),
      job{.directory = context.directory,
          .options = chosen.defaults(),
          .currentFolder = chosen.currentFolder,
          .compileErrorStatus = chosen.compileErrorStatus,
          .linkErrorStatus = chosen.linkErrorStatus} {
    job.messages.style.color = context.color;
    request.outputPath = context.output;
    expandResponseFiles(std::move(words), 0);
    while (position_ < words_.size()) {
        const std::string& word = words_[position_++];
        if (word.starts_with('-') && word != standardStream)
            applyFlag(word);
        else if (isSlashFlag(word))
            applyFlag('-' + word.substr(1));
        else
            dialect.addInput(*this, word);
    }
    if (!run.batchFile.empty() && !request.inputs.empty())
        throw FlagError{"--batch takes its input files from the job file"};
    if (request.spirvVersion)
        options.target.spirv = *request.spirvVersion;
    if (!request.inputs.empty())
        dialect.plan(*this);
    else if (job.answer.empty() && run.batchFile.empty())
        throw FlagError{"no input files; --help shows how to use Kiln"};
}

void Parser::expandResponseFiles(std::vector<std::string> words, unsigned depth) {
    if (depth > maxResponseFileDepth)
        throw FlagError{"response files name each other in a circle"};
    for (std::string& word : words) {
        if (word.starts_with('@'))
            expandResponseFiles(splitWords(readFlagFile(word.substr(1))), depth + 1);
        else
            words_.push_back(std::move(word));
    }
}

// "/Data/a.hlsl" could be either; a file that exists wins.
bool Parser::isSlashFlag(const std::string& word) const {
    return dialect.slashStartsFlags && word.starts_with('/') && findFlag(dialect, '-' + word.substr(1)).flag &&
           !stampOf(word).exists;
}

void Parser::applyFlag(const std::string& word) {
    const Match match = findFlag(dialect, word);
    if (!match.flag)
        throw FlagError{describeUnknownFlag(dialect, word)};
    flagName_ = match.name;
    if (!match.flag->apply)
        throw FlagError{"'" + std::string(flagName_) + "' is not supported: " + std::string(match.flag->help)};
    if (match.joinedValue)
        value_ = *match.joinedValue;
    else
        value_ = match.flag->form == Form::Plain ? std::string() : next();
    match.flag->apply(*this);
}

const std::string& Parser::next() {
    if (position_ == words_.size())
        throw FlagError{"'" + std::string(flagName_) + "' lacks a value"};
    return words_[position_++];
}

std::string_view Parser::peek(size_t ahead) const {
    return position_ + ahead < words_.size() ? std::string_view(words_[position_ + ahead]) : std::string_view();
}

bool Parser::nextIsNumber(size_t ahead) const { return parseNumber(peek(ahead)).has_value(); }

uint32_t Parser::number(std::string_view text) const {
    const std::optional<uint32_t> parsed = parseNumber(text);
    if (!parsed || *parsed > INT32_MAX)
        reject(text, "a number that is not negative");
    return *parsed;
}

std::optional<Stage> Parser::optionalStage() {
    const std::optional<Stage> stage = stageFromWord(peek());
    position_ += stage.has_value();
    return stage;
}

void Parser::reject(std::string_view operand, std::string_view expected) const {
    throw FlagError{"invalid value '" + std::string(operand) + "' for '" + std::string(flagName_) + "'; expected " +
                    std::string(expected)};
}

std::string Parser::readFlagFile(const std::string& path) {
    FileContents file = readFile(joinPath(job.directory, path));
    if (file.error)
        throw FlagError{"can't read '" + path + "': " + file.error.message()};
    job.flagFiles.push_back(path);
    return std::move(file.bytes);
}

} // namespace kiln::cli
