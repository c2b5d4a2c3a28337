#include "Batch/JobFile.h"

#include "UsageError.h"

#include <kiln/cli.hpp>
#include <kiln/files.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace kiln::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t maxCommands = 1'000'000;

std::vector<std::string> wordsOf(const Json& job) {
    if (job.contains("command") && !job.contains("arguments"))
        return splitWords(job["command"].get<std::string>());
    if (!job.contains("arguments"))
        throw UsageError{"it has no \"arguments\""};
    return job["arguments"].get<std::vector<std::string>>();
}

std::string macroValue(const Json& value) {
    if (value.is_boolean())
        return value.get<bool>() ? "1" : "0";
    return value.is_number() ? value.dump() : value.get<std::string>();
}

Command withMacro(Command command, const std::string& name, const std::string& value) {
    const std::string placeholder = '{' + name + '}';
    for (std::string& word : command.words) {
        for (size_t at = word.find(placeholder); at != std::string::npos;
             at = word.find(placeholder, at + value.size()))
            word.replace(at, placeholder.size(), value);
    }
    command.words.push_back("-D" + name + '=' + value);
    return command;
}

/// The first macro varies slowest.
std::vector<Command> expandMatrix(Command base, const Json& matrix) {
    if (!matrix.is_object())
        throw UsageError{"its \"matrix\" must be an object that gives each macro an array of values"};
    std::vector<Command> commands{std::move(base)};
    for (const auto& [name, values] : matrix.items()) {
        if (!values.is_array() || values.empty())
            throw UsageError{"the values of '" + name + "' must be an array that is not empty"};
        const auto usesName = [placeholder = '{' + name + '}'](const std::string& word) {
            return word.find(placeholder) != std::string::npos;
        };
        if (values.size() > 1 && std::ranges::none_of(commands[0].words, usesName))
            throw UsageError{"its permutations would overwrite each other; put {" + name + "} in the output's name"};
        if (commands.size() * values.size() > maxCommands)
            throw UsageError{"it has more than " + std::to_string(maxCommands) + " permutations"};
        std::vector<Command> expanded;
        for (const Command& command : commands) {
            for (const Json& value : values)
                expanded.push_back(withMacro(command, name, macroValue(value)));
        }
        commands = std::move(expanded);
    }
    return commands;
}

} // namespace

std::vector<Command> readJobFile(const std::string& path) {
    const FileContents file = readFile(path);
    if (file.error)
        throw UsageError{"can't read '" + path + "': " + file.error.message()};
    const std::string folder = path.substr(0, fileNameOffset(path));

    std::vector<Command> commands;
    size_t number = 0;
    const auto failure = [&](std::string_view what) {
        return UsageError{path + (number == 0 ? "" : ": job " + std::to_string(number)) + ": " + std::string(what)};
    };
    try {
        const Json jobs = Json::parse(file.bytes);
        if (!jobs.is_array())
            throw UsageError{"expected an array of jobs"};
        for (const Json& job : jobs) {
            ++number;
            Command command{joinPath(folder, job.value("directory", "")), wordsOf(job)};
            if (command.words.empty() || command.words[0].starts_with('-'))
                command.words.insert(command.words.begin(), "kiln");
            for (Command& each : expandMatrix(std::move(command), job.value("matrix", Json::object())))
                commands.push_back(std::move(each));
        }
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw failure(what.substr(what.find(' ') + 1)); // After the "[json.exception...]" tag.
    } catch (const UsageError& error) {
        throw failure(error.message);
    }
    return commands;
}

} // namespace kiln::cli
