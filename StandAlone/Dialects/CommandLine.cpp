#include "Dialects/CommandLine.h"

#include "Dialects/Parser.h"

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

std::pair<Job, RunOptions> parseCommandLine(std::vector<std::string> words, std::string directory, bool color) {
    if (words.empty())
        throw UsageError{"the command line is empty"};
    const std::string fileName = lowerCase(std::string_view(words[0]).substr(fileNameOffset(words[0])));
    const Dialect* dialect = findDialect(std::string_view(fileName).substr(0, fileName.rfind(".exe")));
    if (dialect && dialect != &dxcDialect) // DXC's messages are in clang's format.
        words[0] = "--diagnostics=" + std::string(dialect->name);
    else
        words.erase(words.begin());

    std::erase_if(words, [&](std::string_view word) {
        constexpr std::string_view flag = "--driver=";
        const Dialect* named = word.starts_with(flag) ? findDialect(word.substr(flag.size())) : nullptr;
        dialect = named ? named : dialect;
        return named != nullptr;
    });
    Parser parser(dialect ? *dialect : glslangDialect, std::move(words), std::move(directory), color);
    return {std::move(parser.job), std::move(parser.run)};
}

} // namespace kiln::cli
