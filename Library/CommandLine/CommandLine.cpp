#include "CommandLine/Parser.h"

#include <kiln/cli.hpp>
#include <kiln/files.hpp>

namespace kiln::cli {
namespace {

const Dialect* findDialect(std::string_view name) {
    for (const Dialect* dialect : {&glslangDialect, &glslcDialect, &dxcDialect}) {
        if (dialect->name == name)
            return dialect;
    }
    return name == "glslangvalidator" ? &glslangDialect : nullptr;
}

} // namespace

CommandLine parseCommandLine(std::vector<std::string> words, const CommandContext& context) {
    if (words.empty())
        return {.error = "the command line is empty"};
    const std::string fileName = lowerCase(std::string_view(words[0]).substr(fileNameOffset(words[0])));
    const Dialect* const namesake = findDialect(std::string_view(fileName).substr(0, fileName.rfind(".exe")));
    const Dialect* dialect = namesake ? namesake : &glslangDialect;
    if (namesake && namesake != &dxcDialect) // DXC's messages are in clang's format.
        words[0] = "--diagnostics=" + std::string(dialect->name);
    else
        words.erase(words.begin());

    std::erase_if(words, [&](std::string_view word) {
        constexpr std::string_view flag = "--driver=";
        const Dialect* named = word.starts_with(flag) ? findDialect(word.substr(flag.size())) : nullptr;
        dialect = named ? named : dialect;
        return named != nullptr;
    });
    try {
        Parser parser(*dialect, dialect == namesake, std::move(words), context);
        return {std::move(parser.job), std::move(parser.run)};
    } catch (FlagError& error) {
        return {.error = std::move(error.message)};
    }
}

} // namespace kiln::cli
