#include "Run/Console.h"

#include <cstdio>
#include <cstdlib>
#ifdef _WIN32
#include <fcntl.h>
#include <filesystem>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace kiln::cli {
namespace {

bool print(std::FILE* stream, std::string_view bytes) {
    return bytes.empty() ||
           (std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0);
}

} // namespace

#ifdef _WIN32
std::vector<std::string> openConsole(int, char**) {
    for (std::FILE* stream : {stdin, stdout, stderr})
        _setmode(_fileno(stream), _O_BINARY);
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode)) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        SetConsoleOutputCP(CP_UTF8);
    }
    // main's own arguments have lost the characters outside the ANSI code page.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) {
        const std::u8string word = std::filesystem::path(wide[i]).u8string();
        arguments.emplace_back(word.begin(), word.end());
    }
    LocalFree(wide);
    return arguments;
}
#else
std::vector<std::string> openConsole(int argc, char** argv) { return {argv, argv + argc}; }
#endif

std::string readStandardInput() {
    std::string bytes;
    char block[4096];
    while (const size_t count = std::fread(block, 1, sizeof block, stdin))
        bytes.append(block, count);
    return bytes;
}

bool printOutput(std::string_view bytes) { return print(stdout, bytes); }

void printError(std::string_view text) { print(stderr, text); }

void printUsageError(std::string_view message) { printError("kiln: error: " + std::string(message) + '\n'); }

bool errorsGoToTerminal() { return isatty(fileno(stderr)) != 0; }

bool wantsColor() {
    const char* refusal = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return !(refusal && *refusal) && !(terminal && std::string_view(terminal) == "dumb") && errorsGoToTerminal();
}

} // namespace kiln::cli
